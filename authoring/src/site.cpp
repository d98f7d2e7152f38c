#include "site.hpp"

#include <optional>
#include <string_view>

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine::detail {
namespace {

// Operators have no builder to ask, so the position in the author's code is kept by thread.
thread_local std::optional<Where> open_site;
thread_local const BlockMark* open_block = nullptr;
thread_local std::uint64_t block_count = 0;

}  // namespace

Site::Site(const Where& where) : outermost_(!open_site) {
  if (outermost_) open_site = where;
}

Site::~Site() {
  if (outermost_) open_site.reset();
}

Where Site::current() { return open_site.value_or(Where()); }

std::uint64_t blocks_opened() { return block_count; }

BlockMark::BlockMark(const Where& where)
    : outer_(open_block), number_(++block_count), where_(where) {
  open_block = this;
}

BlockMark::~BlockMark() { open_block = outer_; }

void BlockMark::check_assignment(std::uint64_t born) {
  if (open_block == nullptr || born >= open_block->number_) return;
  refuse(
      "this block assigns a Signal or Bit from outside it, which C++ would do whatever the "
      "condition.",
      "Make the variable with game.local(), or use select().", open_block->where_);
}

void refuse(const std::string& problem, const std::string& advice, const Where& where) {
  const std::string_view path = where.file_name();
  const std::string place = where.line() == 0 ? ""
                                              : concat(path.substr(path.find_last_of("/\\") + 1),
                                                       ":", where.line(), ": ");
  throw AuthorError(concat(place, problem, "\n  ", advice), where);
}

}  // namespace neuralengine::detail
