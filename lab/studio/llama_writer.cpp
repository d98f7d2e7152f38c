// The Writer that runs a GGUF model in llama.cpp.
#include <llama-cpp.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "neuralengine/model/text.hpp"
#include "writer.hpp"

namespace neuralengine::studio {
namespace {

constexpr const char* shorthand_key = "neuralengine.studio.shorthand";  // get_model.py sets it.
constexpr std::size_t most_tokens = 4096;
constexpr std::size_t longest_free_line = 24;  // in tokens

using Tokens = std::vector<llama_token>;

/// llama.cpp reports the cause of a failure only to its log.
thread_local std::string first_error;

void keep_first_error(ggml_log_level level, const char* text, void* /*data*/) {
  if (level != GGML_LOG_LEVEL_ERROR || !first_error.empty()) return;
  first_error = text;
  std::erase(first_error, '\n');
}

class LlamaWriter : public Writer {
 public:
  Status load(const std::filesystem::path& file, int threads) {
    llama_log_set(keep_first_error, nullptr);
    llama_backend_init();
    first_error.clear();
    model_.reset(llama_model_load_from_file(file.string().c_str(), llama_model_default_params()));
    llama_context_params options = llama_context_default_params();
    options.n_ctx = options.n_batch = most_tokens;
    options.n_threads = options.n_threads_batch = threads;
    options.abort_callback = [](void* self) {
      return static_cast<LlamaWriter*>(self)->is_stopped();
    };
    options.abort_callback_data = this;
    if (model_) context_.reset(llama_init_from_model(model_.get(), options));
    if (!context_) return make_error("it is not a model that llama.cpp can run: ", first_error);
    vocabulary_ = llama_model_get_vocab(model_.get());
    return {};
  }

  [[nodiscard]] bool knows_shorthand() const override {
    return llama_model_meta_val_str(model_.get(), shorthand_key, nullptr, 0) >= 0;
  }

  Status begin(std::span<const Turn> examples, std::string_view request,
               const std::atomic<bool>& stop) override {
    stop_ = &stop;
    text_.clear();
    // The request is read apart from its frame, so that nothing in it is taken as a control token.
    if (knows_shorthand()) {
      append("<|im_start|>", true);
      append(strings::concat(" ", request, "\n"), false);
      return {};
    }
    const Result<std::array<std::string, 2>> frame = chat_frame(examples);
    if (!frame) return frame.error();
    append((*frame)[0], true);
    append(request, false);
    append((*frame)[1], true);
    return {};
  }

  Result<Line> write_line(const std::string& grammar, const Objection& objection) override {
    const llama_sampler_ptr rules(llama_sampler_init_grammar(vocabulary_, grammar.c_str(), "root"));
    if (!rules) return make_error("llama.cpp cannot read the grammar: ", first_error);
    Line line;
    for (bool has_asked = !objection; !line.text.ends_with('\n');) {
      if (Status status = evaluate(); !status) return status.error();
      // Trying one token against the grammar is far quicker than trying them all.
      llama_token token = likeliest(nullptr);
      if (!allows(rules.get(), token)) {
        token = likeliest(rules.get());
        if (!std::exchange(has_asked, true)) {
          if (Status status = objection(line.text + free_rest_of_line()); !status)
            return status.error();
        }
      }
      line.is_last = llama_vocab_is_eog(vocabulary_, token);
      if (line.is_last) return line;
      llama_sampler_accept(rules.get(), token);
      text_.push_back(token);
      line.text += piece(token);
    }
    line.text.pop_back();
    return line;
  }

 private:
  [[nodiscard]] bool is_stopped() const { return stop_ != nullptr && *stop_; }

  /// What the model's chat template puts before the last request, and after it.
  [[nodiscard]] Result<std::array<std::string, 2>> chat_frame(
      std::span<const Turn> examples) const {
    const std::string mark = "{request}";
    std::vector<llama_chat_message> messages;
    messages.reserve(examples.size() + 1);
    for (const Turn& turn : examples) messages.push_back({turn.role.c_str(), turn.text.c_str()});
    messages.push_back({"user", mark.c_str()});
    const char* const format = llama_model_chat_template(model_.get(), nullptr);
    const auto write = [&](std::string& text) {
      return llama_chat_apply_template(format, messages.data(), messages.size(), true, text.data(),
                                       static_cast<int>(text.size()));
    };
    std::string text;
    text.resize(std::max(write(text), 0));
    write(text);
    const std::size_t at = text.rfind(mark);
    if (at == std::string::npos)
      return Error{"llama.cpp does not know this model's chat template", ErrorCode::unsupported};
    return std::array{text.substr(0, at), text.substr(at + mark.size())};
  }

  void append(std::string_view text, bool has_controls) {
    Tokens tokens(text.size() + 2);
    tokens.resize(llama_tokenize(vocabulary_, text.data(), static_cast<int>(text.size()),
                                 tokens.data(), static_cast<int>(tokens.size()), text_.empty(),
                                 has_controls));
    text_.insert(text_.end(), tokens.begin(), tokens.end());
  }

  [[nodiscard]] std::string piece(llama_token token) const {
    std::string text(-llama_token_to_piece(vocabulary_, token, nullptr, 0, 0, false), '\0');
    llama_token_to_piece(vocabulary_, token, text.data(), static_cast<int>(text.size()), 0, false);
    return text;
  }

  /// Works out the odds of the token after text_. What it shares with the last text is not read
  /// again, so the examples are read once.
  Status evaluate() {
    if (text_.size() >= most_tokens)
      return make_error(ErrorCode::over_limit, "the answer outgrew ", most_tokens, " tokens");
    const auto kept =
        std::mismatch(text_.begin(), text_.end() - 1, read_.begin(), read_.end()).first;
    read_.assign(text_.begin(), kept);
    llama_memory_t memory = llama_get_memory(context_.get());
    if (!llama_memory_seq_rm(memory, 0, static_cast<llama_pos>(read_.size()), -1)) {
      llama_memory_clear(memory, false);  // A recurrent model cannot go back.
      read_.clear();
    }
    const llama_batch rest =
        llama_batch_get_one(&text_[read_.size()], static_cast<int>(text_.size() - read_.size()));
    first_error.clear();
    const bool failed = llama_decode(context_.get(), rest) != 0;
    if (is_stopped()) return Error{"stopped", ErrorCode::interrupted};
    if (failed) return make_error("the model failed: ", first_error);
    read_ = text_;
    return {};
  }

  static bool allows(llama_sampler* rules, llama_token token) {
    llama_token_data one = {token, 0, 0};
    llama_token_data_array candidates = {&one, 1, -1, false};
    llama_sampler_apply(rules, &candidates);
    return std::isfinite(one.logit);
  }

  /// Of those that the rules allow, if there are any.
  llama_token likeliest(llama_sampler* rules) const {
    const float* const logits = llama_get_logits_ith(context_.get(), -1);
    std::vector<llama_token_data> all(llama_vocab_n_tokens(vocabulary_));
    for (llama_token i = 0; std::cmp_less(i, all.size()); ++i) all[i] = {i, logits[i], 0};
    llama_token_data_array candidates = {all.data(), all.size(), -1, false};
    if (rules != nullptr) llama_sampler_apply(rules, &candidates);
    return std::ranges::max_element(all, {}, &llama_token_data::logit)->id;
  }

  /// How the model would go on with no grammar. The text is left as it was.
  std::string free_rest_of_line() {
    const std::size_t start = text_.size();
    std::string rest;
    do {
      const llama_token token = likeliest(nullptr);
      if (llama_vocab_is_eog(vocabulary_, token) || strings::contains(piece(token), "\n")) break;
      rest += piece(token);
      text_.push_back(token);
    } while (text_.size() < start + longest_free_line && evaluate());
    text_.resize(start);
    return rest;
  }

  llama_model_ptr model_;
  llama_context_ptr context_;
  const llama_vocab* vocabulary_ = nullptr;
  const std::atomic<bool>* stop_ = nullptr;
  Tokens text_;  // the prompt, and the answer so far
  Tokens read_;  // what the context's memory holds
};

}  // namespace

Result<std::unique_ptr<Writer>> load_writer(const std::filesystem::path& file, int threads) {
  std::error_code absent;
  if (!is_regular_file(file, absent)) {
    return make_error(ErrorCode::file,
                      is_directory(file, absent)
                          ? "this is a folder; `scripts/run studio --base FOLDER` converts one"
                          : "there is no model here; `scripts/run studio` gets one")
        .in_file(file.string());
  }
  auto writer = std::make_unique<LlamaWriter>();
  if (Status status = writer->load(file, threads); !status)
    return status.error().in_file(file.string());
  return std::unique_ptr<Writer>(std::move(writer));
}

}  // namespace neuralengine::studio
