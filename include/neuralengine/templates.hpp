// Puts a user's text into a template, a file name or an identifier, so that it stays text.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::strings {

/// Letters and digits are kept, and all else becomes `filler`.
std::string plain_name(std::string_view name, char filler);

/// Safe in a web page, both between tags and in a quoted attribute.
std::string html_text(std::string_view text);

/// With padding. Nothing in its alphabet can end a script element, a style element or a URL.
std::string base64(ByteView bytes);

/// What to put in a template, by name.
using Fields = std::map<std::string_view, std::string>;

/// Replaces each `{{name}}` that is a field, in one pass: what is put in is never read as a
/// template.
std::string fill_template(std::string_view text, const Fields& fields);

}  // namespace neuralengine::strings
