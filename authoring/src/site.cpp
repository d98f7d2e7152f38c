#include "site.hpp"

#include <optional>
#include <utility>

#include "mistakes.hpp"
#include "neuralengine/authoring/signal.hpp"

namespace neuralengine::detail {
namespace {

// Operators have no builder to ask, so the position in the author's code is kept by thread.
thread_local std::optional<Where> open_site;
thread_local const BlockMark* open_block = nullptr;
thread_local std::uint64_t entry_count = 0;
thread_local std::uint64_t block_count = 0;

}  // namespace

Site::Site(const Where& where) : outermost_(!open_site) {
  if (!outermost_) return;
  open_site = where;
  ++entry_count;
}

Site::~Site() {
  if (outermost_) open_site.reset();
}

Where Site::current() { return open_site.value_or(Where()); }

std::uint64_t Site::entries() { return entry_count; }

void Site::count_entry() { ++entry_count; }

EarlierSite::EarlierSite(const Where& where) : outer_(std::exchange(open_site, where)) {}

EarlierSite::~EarlierSite() { open_site = outer_; }

std::uint64_t blocks_opened() { return block_count; }

BlockMark::BlockMark(const Where& where)
    : outer_(open_block), number_(++block_count), where_(where) {
  open_block = this;
}

BlockMark::~BlockMark() { open_block = outer_; }

void BlockMark::check_assignment(std::uint64_t born) {
  if (open_block == nullptr || born >= open_block->number_) return;
  complain(
      "this block assigns a Signal or Bit from outside it, which C++ would do whatever the "
      "condition.",
      "Make the variable with game.local(), or use select().", open_block->where_);
}

}  // namespace neuralengine::detail
