// Stands in for the language model: it writes given lines, whatever the grammar.
#pragma once

#include <thread>

#include "studio/writer.hpp"

namespace neuralengine::testing {

class ScriptedWriter : public studio::Writer {
 public:
  explicit ScriptedWriter(std::string lines, bool is_shorthand = true)
      : lines_(std::move(lines)), is_shorthand_(is_shorthand) {}

  [[nodiscard]] bool knows_shorthand() const override { return is_shorthand_; }

  Status begin(std::span<const studio::Turn> /*examples*/, std::string_view request,
               const std::atomic<bool>& stop) override {
    heard = request;
    rest_ = lines_;
    stop_ = &stop;
    return {};
  }

  Result<studio::Line> write_line(const std::string& /*grammar*/,
                                  const studio::Objection& objection) override {
    const std::string line(rest_.substr(0, rest_.find('\n')));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    while (is_patient && line == "wait" && !*stop_) std::this_thread::yield();
    if (*stop_) return Error{"stopped", ErrorCode::interrupted};
    if (Status status = objection(line); !status) return status.error();
    return studio::Line{line, rest_.empty()};
  }

  std::string heard;
  bool is_patient = false;  // At the line "wait", it then waits until it is stopped.

 private:
  std::string lines_;
  bool is_shorthand_;
  std::string_view rest_;
  const std::atomic<bool>* stop_ = nullptr;
};

}  // namespace neuralengine::testing
