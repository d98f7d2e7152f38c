// The six studies: each sets a trained network against a conventional way to do the same job.
#pragma once

#include "common/experiment.hpp"

namespace lab {

namespace lighting {
void study(Experiment& experiment);
}
namespace distillation {
void study(Experiment& experiment);
}
namespace membrane {
void study(Experiment& experiment);
}
namespace motion {
void study(Experiment& experiment);
}
namespace design {
void study(Experiment& experiment);
}
namespace texture {
void study(Experiment& experiment);
}

}  // namespace lab
