// Two passes: the first finds the labels and constants, and the second works out the values.
#include <algorithm>
#include <charconv>
#include <map>
#include <string>
#include <vector>

#include "program.hpp"

namespace console {
namespace {

using neuralengine::Error;
using neuralengine::make_error;
using neuralengine::strings::quote;
using Words = std::vector<std::string>;

struct Mnemonic {
  std::string_view name;
  bool takes_argument = true;
};

/// In the order of Op.
constexpr auto mnemonics = std::to_array<Mnemonic>(
    {{"WAIT", false}, {"SYNC"}, {"LDI"},        {"LD"},         {"ST"},  {"LDX"},  {"STX"},
     {"SETX"},        {"LDB"},  {"TAB", false}, {"TBA", false}, {"ADD"}, {"SUB"},  {"ADDI"},
     {"WRAP"},        {"NEXT"}, {"JMP"},        {"JZ"},         {"JNZ"}, {"JXNZ"}, {"IN", false}});

/// In capitals. A colon or an equals sign is a word of its own.
Words words_of(std::string_view line) {
  Words words = {""};
  for (const char c : line.substr(0, line.find_first_of(";#"))) {
    if (c == ':' || c == '=') {
      words.insert(words.end(), {{c}, ""});
    } else if (c == ' ' || c == '\t' || c == ',') {
      words.emplace_back();
    } else {
      words.back() += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
  }
  std::erase(words, "");
  return words;
}

class Assembler {
 public:
  neuralengine::Result<Program> run(std::string_view source) {
    try {
      const auto status = neuralengine::strings::for_each_line(
          source, [this](std::string_view line, std::size_t number) {
            line_ = number;
            read(words_of(line));
            return neuralengine::Status();
          });
      if (!status) return status.error();
      for (const auto& [line, words] : statements_) {
        line_ = line;
        words[0] == ".MEMORY" ? fill_memory(words) : add_instruction(words);
      }
    } catch (const Error& error) {
      return error.within(neuralengine::strings::concat("line ", line_));
    }
    return program_;
  }

 private:
  void define(const std::string& name, int value) {
    const auto is_letter = [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; };
    if (!is_letter(name[0]))
      throw make_error(quote(name), " is not a name: start it with a letter");
    if (!names_.emplace(name, value).second) throw make_error(quote(name), " is defined twice");
  }

  void read(Words words) {
    auto first = words.begin();
    for (; words.end() - first >= 2 && first[1] == ":"; first += 2) define(*first, lines_counted_);
    words.erase(words.begin(), first);
    if (words.empty()) return;
    if (words.size() >= 2 && words[1] == "=") {
      if (words.size() != 3) throw make_error("write NAME = value");
      return define(words[0], value_of(words[2]));
    }
    if (words[0] != ".MEMORY" && ++lines_counted_ > line_count)
      throw make_error("a program has at most ", line_count, " instructions");
    statements_.emplace_back(line_, std::move(words));
  }

  /// 0..255. Negative numbers wrap, so that ADDI -1 subtracts.
  [[nodiscard]] int value_of(const std::string& word) const {
    if (const auto named = names_.find(word); named != names_.end()) return named->second;
    const bool is_hex = word.starts_with("0X");
    const char* const last = word.data() + word.size();
    int value = 0;
    const auto [end, error] = std::from_chars(word.data() + (is_hex ? 2 : (word[0] == '+' ? 1 : 0)),
                                              last, value, is_hex ? 16 : 10);
    if (end != last || error == std::errc::invalid_argument) {
      throw make_error(quote(word), " is not a number, a label or a constant defined for it");
    }
    if (error != std::errc() || value < -255 || value > 255)
      throw make_error(quote(word), " is outside -255..255");
    return value & 255;
  }

  void fill_memory(const Words& words) {
    if (words.size() < 3) throw make_error("write .memory ADDRESS value value ...");
    auto address = static_cast<std::size_t>(value_of(words[1]));
    for (std::size_t i = 2; i < words.size(); ++i, ++address) {
      if (address >= memory_size)
        throw make_error("address ", address, " is past the last, ", memory_size - 1);
      program_.memory[address] = value_of(words[i]);
    }
  }

  void add_instruction(const Words& words) {
    const auto* const mnemonic = std::ranges::find(mnemonics, words[0], &Mnemonic::name);
    if (mnemonic == mnemonics.end())
      throw neuralengine::unknown_name("instruction", words[0], mnemonics);
    const bool is_wait_0 = words == Words{"WAIT", "0"};
    if (words.size() != (mnemonic->takes_argument ? 2U : 1U) && !is_wait_0) {
      throw make_error(words[0], " takes ",
                       mnemonic->takes_argument ? "one argument" : "no argument");
    }
    program_.ops[lines_added_] = static_cast<int>(mnemonic - mnemonics.begin());
    program_.args[lines_added_++] = words.size() == 2 ? value_of(words[1]) : 0;
  }

  Program program_;
  std::map<std::string, int> names_;
  std::vector<std::pair<std::size_t, Words>> statements_;
  std::size_t line_ = 0;
  int lines_counted_ = 0;
  std::size_t lines_added_ = 0;
};

}  // namespace

neuralengine::Result<Program> assemble(std::string_view source) { return Assembler().run(source); }

neuralengine::Result<Program> load_program(const std::filesystem::path& path) {
  return neuralengine::decode_file(
      path, [](neuralengine::ByteView source) { return assemble(neuralengine::as_text(source)); });
}

}  // namespace console
