#include "io/json_document.hpp"

#include <algorithm>
#include <map>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::detail::json {
namespace {

// The parser takes no NaN, so one is handed to it as this number, which nobody writes.
constexpr std::string_view not_finite = "0E-00";

/// Such as "bais", "biases" or "init", for "bias" or "initial". Both are folded.
bool is_near(std::string_view written, std::string_view key) {
  if (written.starts_with(key) || (written.size() >= 3 && key.starts_with(written))) return true;
  if (std::ranges::is_permutation(written, key)) return true;
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(written, key).in1 - written.begin());
  return key.size() > 3 && same < written.size() &&
         (written.substr(same + 1) == key.substr(same + 1) ||
          written.substr(same) == key.substr(same + 1) ||
          written.substr(same + 1) == key.substr(same));
}

/// Empty if there is no such word.
std::string with_finite_numbers(std::string_view text) {
  std::string mended;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      while (++at < text.size() && text[at] != '"') at += text[at] == '\\' ? 1 : 0;
    } else if (at > 0 && contains("nNiI", text.substr(at, 1)) &&
               contains(":,[- \t\r\n", text.substr(at - 1, 1))) {
      const std::size_t end = smaller(text.find_first_of(",]} \t\r\n", at), text.size());
      const std::string word = folded(text.substr(at, smaller<std::size_t>(end - at, 9)));
      if (word == "nan" || word == "inf" || word == "infinity") {
        mended.append(text.substr(copied, at - copied)).append(not_finite);
        copied = end;
      }
      at = end;
    }
  }
  return copied == 0 ? mended : mended.append(text.substr(copied));
}

class DocumentBuilder : public nlohmann::json_sax<Json> {
 public:
  DocumentBuilder(std::string_view text, const Shape& shape) : text_(text), wanted_(&shape) {}

  Json take() { return std::move(document_); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& text) override {
    return add(text.ends_with(not_finite) && text.size() <= not_finite.size() + 1 ? NAN : value);
  }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return true; }

  bool start_object(std::size_t /*size*/) override { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return open(Json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& written) override {
    if (skipped_ > 0) return true;
    Open& object = open_.back();
    const std::vector<Shape>& members = object.shape->members;
    auto found = std::ranges::find(members, written, &Shape::key);
    if (found == members.end()) found = std::ranges::find(members, "*", &Shape::key);
    if (found == members.end()) found = find_loosely(object, written);
    wanted_ = found == members.end() ? nullptr : &*found;
    if (wanted_ == nullptr) return true;
    object.key = found->key == "*" ? written : std::string(found->key);
    if (object.value.contains(object.key))
      throw placed(make_error("the key ", strings::quote(object.key), " is given twice"),
                   open_.size() - 1);
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view text = error.what();
    const std::string_view cause = text.substr(text.find("] ") + 2, 300);
    Error refusal = make_error("not valid JSON: ",
                               is_utf8(cause) ? cause : cause.substr(0, cause.find("; last read")));
    // Counted as the parser's own message counts them.
    const std::string_view read = text_.substr(0, bytes_read);
    refusal.position.line = static_cast<std::size_t>(std::ranges::count(read, '\n')) + 1;
    refusal.position.column = bytes_read - (read.rfind('\n') + 1);
    throw Error(std::move(refusal));
  }

 private:
  /// An object or a list that is being built.
  struct Open {
    Json value;
    const Shape* shape;
    int lists;             // of this shape, so far
    std::string key = {};  // of the member in hand
    std::size_t index = 0;
    std::map<std::string_view, std::string> misspelt = {};  // by the member's key
  };

  static std::vector<Shape>::const_iterator find_loosely(Open& object, const std::string& written) {
    const std::vector<Shape>& members = object.shape->members;
    const std::string plain = folded(written);
    const auto found =
        std::ranges::find(members, plain, [](const Shape& one) { return folded(one.key); });
    for (const Shape& member : members) {
      if (found == members.end() && member.has_default && is_near(plain, folded(member.key)))
        object.misspelt[member.key] = written;
    }
    return found;
  }

  /// Inside the first `depth` open values.
  [[nodiscard]] Error placed(const Error& error, std::size_t depth) const {
    std::string place;
    for (const Open& outer : std::span(open_).first(depth)) {
      place += outer.value.is_array() ? concat("[", outer.index, "]")
                                      : concat(place.empty() ? "" : ": ", outer.key);
    }
    return place.empty() ? error : error.within(place);
  }

  template <class Value>
  bool add(Value&& value) {
    if (skipped_ > 0 || wanted_ == nullptr) return true;
    if (open_.empty()) {
      document_ = std::forward<Value>(value);
    } else if (Open& outer = open_.back(); outer.value.is_object()) {
      add_member(outer, Json(std::forward<Value>(value)));
    } else {
      add_item(outer, Json(std::forward<Value>(value)));
    }
    return true;
  }

  void add_member(Open& object, Json member) {
    try {
      if (wanted_->key == "*" && wanted_->take) return wanted_->take(member);
    } catch (const Error& error) {
      throw placed(error, open_.size());
    }
    object.value[object.key] = std::move(member);
  }

  void add_item(Open& list, Json item) {
    try {
      list.lists == 1 && list.shape->take ? list.shape->take(item)
                                          : list.value.push_back(std::move(item));
    } catch (const Error& error) {
      throw placed(error, open_.size());
    }
    ++list.index;
  }

  bool open(Json::value_t type) {
    if (open_.size() + skipped_ >= limits::json_depth)
      throw make_error(ErrorCode::over_limit, "JSON nested over the limit of ", limits::json_depth,
                       " deep");
    const int lists = open_.empty() || open_.back().value.is_object() ? 0 : open_.back().lists;
    if (skipped_ == 0 && wanted_ != nullptr &&
        (type == Json::value_t::object || lists < wanted_->lists)) {
      open_.push_back({Json(type), wanted_, lists + 1});
    } else {
      add(type);
      ++skipped_;
    }
    return true;
  }

  bool close() {
    if (skipped_ > 0) {
      --skipped_;
      return true;
    }
    Open closed = std::move(open_.back());
    open_.pop_back();
    for (const auto& [key, written] : closed.misspelt) {
      if (closed.value.contains(key)) continue;
      throw placed(make_error("the key ", strings::quote(written), " would be ignored; is it ",
                              strings::quote(key), "?"),
                   open_.size());
    }
    wanted_ = closed.shape;
    return add(std::move(closed.value));
  }

  std::string_view text_;
  Json document_;
  std::vector<Open> open_;
  const Shape* wanted_;      // of the next value; null if that is ignored
  std::size_t skipped_ = 0;  // how deep the parser is inside what is ignored
};

}  // namespace

std::string folded(std::string_view key) {
  std::string plain;
  for (const char c : key) {
    if (c != '_' && c != '-' && c != ' ')
      plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
  }
  return plain;
}

Json parse(std::string_view text, const Shape& shape) {
  if (text.size() > limits::file_bytes) throw too_large(text.size());
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw Error{"it is UTF-16; save it as UTF-8"};
  const std::string mended = with_finite_numbers(text);
  if (!mended.empty()) text = mended;
  DocumentBuilder builder(text, shape);
  Json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace neuralengine::detail::json
