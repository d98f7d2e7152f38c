// A task as JSON: as cartridge.json holds it, and as reports describe it.
#pragma once

#include "io/json_document.hpp"
#include "io/json_output.hpp"
#include "neuralengine/task.hpp"

namespace neuralengine::detail::json {

/// Its network is in the file task_json_name.
Document stored_form_of(const GameTask& task);
Shape task_shape();
/// Throws an Error. `load` opens the file that a value names.
GameTask task_in(const Json& json, const std::function<Network(const Json&)>& load);

/// For `info` and rollout.json.
Document summary_of(const GameTask& task);

}  // namespace neuralengine::detail::json
