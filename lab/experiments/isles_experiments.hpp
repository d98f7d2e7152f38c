// What is trained for, or on, Neural Isles.
#pragma once

#include "common/experiment.hpp"

namespace lab {

void train_sunset(Experiment& experiment);
void train_glacier(Experiment& experiment);
void train_weather(Experiment& experiment);
void train_words(Experiment& experiment);
void fit_jump(Experiment& experiment);
void train_every_rule(Experiment& experiment);

}  // namespace lab
