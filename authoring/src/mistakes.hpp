// How the builder tells the author what is wrong.
#pragma once

#include <functional>
#include <string>

#include "neuralengine/model/cartridge.hpp"
#include "site.hpp"

namespace neuralengine::detail {

/// For a mistake that the builder cannot go on from.
[[noreturn]] void refuse(const std::string& problem, const std::string& advice,
                         const Where& where = Site::current());

/// The same, but while mistakes are being gathered it returns, and the caller goes on as best it
/// can.
void complain(const std::string& problem, const std::string& advice,
              const Where& where = Site::current());

/// Throws one AuthorError with every mistake on this thread that has not been thrown yet, if there
/// is any. So nothing that was built past a mistake is ever returned.
Cartridge gathering_mistakes(const std::function<Cartridge()>& build);
/// Throws that error now.
void throw_mistakes();

/// With the author's file and line in front.
std::string at_line(const Where& where, const std::string& problem, const std::string& advice);

/// Such as "1/16" or "4".
std::string step_text(double step);
/// As it is written in C++: "1.0 / 16".
std::string step_code(double step);

}  // namespace neuralengine::detail
