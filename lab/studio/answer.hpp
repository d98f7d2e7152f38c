// Turns a request into a program that is known to apply.
#pragma once

#include "neuralengine/authoring/scene_program.hpp"
#include "writer.hpp"

namespace neuralengine::studio {

struct Answer {
  std::string request;  // as the model read it: one line, in lower case
  std::string program;
  std::string subject;  // what "it" means from now on
  bool is_undo = false;
};

/// Given the program so far, after each line.
using OnProgress = std::function<void(const std::string& program)>;

/// It fails for a request that is declined, or whose program does not apply.
Result<Answer> answer(Writer& writer, const Scene& scene, const std::string& subject,
                      std::string_view request, const std::atomic<bool>& stop,
                      const OnProgress& on_progress = {});

}  // namespace neuralengine::studio
