// A language model, as the studio uses one: it reads a request, and writes lines that follow a
// grammar.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "neuralengine/model/result.hpp"

namespace neuralengine::studio {

/// One message of a conversation.
struct Turn {
  std::string role;  // "system", "user" or "assistant"
  std::string text;
};

struct Line {
  std::string text;  // without its line end
  bool is_last = false;
};

/// Told what the model would have written without the grammar. An error ends the answer.
using Objection = std::function<Status(std::string_view line)>;

class Writer {
 public:
  virtual ~Writer() = default;

  /// Whether it was trained on the studio's shorthand. Any other model is shown examples.
  [[nodiscard]] virtual bool knows_shorthand() const = 0;

  /// Starts an answer. Once `stop` is set, the calls fail as interrupted.
  virtual Status begin(std::span<const Turn> examples, std::string_view request,
                       const std::atomic<bool>& stop) = 0;

  /// The likeliest next line, token by token, of those that `grammar` allows. It is in GBNF.
  virtual Result<Line> write_line(const std::string& grammar, const Objection& objection) = 0;
};

/// Loads a GGUF file into llama.cpp. In a build without llama.cpp, it says so.
Result<std::unique_ptr<Writer>> load_writer(const std::filesystem::path& file, int threads);

}  // namespace neuralengine::studio
