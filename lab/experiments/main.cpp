// `lab`: trains the weights in lab/trained, a subcommand for each.
#include "common/options.hpp"
#include "isles_experiments.hpp"
#include "studies/studies.hpp"

int main(int argc, char** argv) {
  using namespace lab;
  CLI::App app("Trains small networks, and measures them against conventional methods.", "lab");
  add_experiment(app, "sunset", "The colour head of isles-sunset", train_sunset);
  add_experiment(app, "glacier", "The colour head of isles-glacier", train_glacier);
  add_experiment(app, "fitted", "The gravity and the jump of isles-fitted", fit_jump);
  add_experiment(app, "unfrozen", "A warning: trains every weight of Isles' rules",
                 train_every_rule);
  add_experiment(app, "weather", "The colour head of isles-text", train_weather);
  add_experiment(app, "words", "The reader of isles-text's prompts", train_words);
  add_experiment(app, "lighting", "Study: soft shadows and bounce light", lighting::study);
  add_experiment(app, "distillation", "Study: a small student of Isles' picture",
                 distillation::study);
  add_experiment(app, "membrane", "Study: a spring membrane as a convolution", membrane::study);
  add_experiment(app, "motion", "Study: four constants from noisy jumps", motion::study);
  add_experiment(app, "design", "Study: a level that takes a requested time", design::study);
  add_experiment(app, "texture", "Study: a material as a network", texture::study);
  return host::run_command_line(app, argc, argv);
}
