#include "ply_reader.hpp"

#include <algorithm>

namespace neuralengine::lucid {

struct PlyReader::Type {
  std::string_view name;
  std::string_view other_name;
  std::size_t size;
  double (*read)(const char* bytes, bool is_swapped);
};

namespace {

constexpr std::size_t longest_header = 65'536;
constexpr std::string_view blanks = " \t\r\n";

template <class Number>
constexpr PlyReader::Type type_of(std::string_view name, std::string_view other_name) {
  return {name, other_name, sizeof(Number), [](const char* bytes, bool is_swapped) {
            std::array<char, sizeof(Number)> own;
            std::memcpy(own.data(), bytes, own.size());
            if (is_swapped) std::ranges::reverse(own);
            return static_cast<double>(std::bit_cast<Number>(own));
          }};
}

constexpr std::array ply_types = {
    type_of<std::int8_t>("char", "int8"),    type_of<std::uint8_t>("uchar", "uint8"),
    type_of<std::int16_t>("short", "int16"), type_of<std::uint16_t>("ushort", "uint16"),
    type_of<std::int32_t>("int", "int32"),   type_of<std::uint32_t>("uint", "uint32"),
    type_of<float>("float", "float32"),      type_of<double>("double", "float64")};

const PlyReader::Type* type_named(std::string_view name) {
  for (const PlyReader::Type& type : ply_types) {
    if (name == type.name || name == type.other_name) return &type;
  }
  throw unknown_name("type", name, ply_types);
}

/// Empty at the end of the text.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

PlyReader::Words words_of(std::string_view line) {
  PlyReader::Words words;
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line))
    words.push_back(word);
  return words;
}

Error cut_short() { return {"it is cut short: its data ends early", ErrorCode::corrupt}; }

}  // namespace

PlyReader::PlyReader(ByteView file) : data_(as_text(file)) {
  if (data_.starts_with("\xEF\xBB\xBF")) data_.remove_prefix(3);
  if (!data_.starts_with("ply")) throw Error{"it is neither a .ply nor a .lucid world"};
  for (std::size_t number = 1;; ++number) {
    const std::size_t end = data_.find('\n');
    if (end == std::string_view::npos)
      throw Error{"it is cut short, in its header", ErrorCode::corrupt};
    if (file.size() - data_.size() + end > longest_header)
      throw Error{"its header does not end within 64 KiB", ErrorCode::over_limit};
    const Words words = words_of(data_.substr(0, end));
    data_.remove_prefix(end + 1);
    if (number == 1 || words.empty()) continue;
    if (words[0] == "end_header") break;
    try {
      read_header_line(words);
    } catch (const Error& error) {
      throw error.in_text(number);
    }
  }
  if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian")
    throw make_error("its format, ", strings::quote(format_), ", is none of PLY's three");
}

void PlyReader::read_header_line(const Words& words) {
  const auto is = [&](std::string_view word, std::size_t count) {
    return words[0] == word && words.size() == count;
  };
  if (words[0] == "comment" || words[0] == "obj_info") {
    comments_.emplace_back(words.begin() + 1, words.end());
  } else if (is("format", 3)) {
    format_ = words[1];
  } else if (is("element", 3)) {
    elements_.push_back({words[1]});
    if (!strings::parse_number(words[2], elements_.back().rows))
      throw make_error(strings::quote(words[2]), " is not a count");
  } else if (is("property", 3) && !elements_.empty()) {
    elements_.back().properties.push_back({words[2], type_named(words[1])});
  } else if (is("property", 5) && words[1] == "list" && !elements_.empty()) {
    elements_.back().properties.push_back({words[4], type_named(words[3]), type_named(words[2])});
  } else {
    throw make_error("a PLY header has no such ", strings::quote(words[0]), " line");
  }
}

void PlyReader::check_size() const {
  double least = 0;
  for (const Element& element : elements_) {
    if (element.properties.empty() && element.rows > 0)
      throw make_error("its element ", strings::quote(element.name), " has no property");
    for (const auto& [name, type, count_type] : element.properties) {
      const std::size_t size =
          format_ == "ascii" ? 1 : (count_type != nullptr ? count_type : type)->size;
      least += static_cast<double>(element.rows) * static_cast<double>(size);
    }
  }
  if (least > static_cast<double>(data_.size()))
    throw make_error(ErrorCode::corrupt, "it is cut short: its header calls for ", least,
                     " bytes of data, and it has ", data_.size());
}

double PlyReader::read_number(const Type& type) {
  if (format_ != "ascii") {
    if (data_.size() < type.size) throw cut_short();
    const bool is_big = format_ == "binary_big_endian";
    const double number =
        type.read(&data_.front(), is_big != (std::endian::native == std::endian::big));
    data_.remove_prefix(type.size);
    return number;
  }
  const std::string_view word = take_word(data_);
  if (word.empty()) throw cut_short();
  // A logit is infinite for an opacity of 0 or 1.
  if (word == "inf" || word == "-inf") return word == "inf" ? HUGE_VAL : -HUGE_VAL;
  double number = 0;
  if (!strings::parse_number(word, number))
    throw make_error(ErrorCode::corrupt, strings::quote(word), " is not a number");
  return number;
}

const std::vector<double>& PlyReader::read_row(const Element& element) {
  row_.clear();
  for (const auto& [name, type, count_type] : element.properties) {
    row_.push_back(read_number(count_type != nullptr ? *count_type : *type));
    for (std::size_t item = 0; count_type != nullptr && static_cast<double>(item) < row_.back();
         ++item)
      read_number(*type);
  }
  return row_;
}

void PlyReader::finish() const {
  if (data_.find_first_not_of(blanks) != std::string_view::npos)
    throw make_error(ErrorCode::corrupt, "it has ", data_.size(),
                     " bytes more than its header says");
}

}  // namespace neuralengine::lucid
