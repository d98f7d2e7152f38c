#include "solve/explorer.hpp"

#include <algorithm>
#include <bit>

namespace neuralengine::detail {
namespace {

constexpr unsigned digits_of_one_state = 6;
constexpr int stretches_in_a_walk = 6;
constexpr unsigned longest_stretch_log = 5;

}  // namespace

Explorer::Explorer(SearchWorlds lanes, const Moves& moves, std::uint32_t within,
                   std::uint64_t bytes)
    : lanes_(std::move(lanes)),
      moves_(moves),
      within_(within),
      most_bytes_(bytes),
      walkers_(SearchWorlds::count),
      saved_({{0, 0}}),
      positions_(lanes_.start().begin(), lanes_.start().end()),
      in_hand_(lanes_.start().begin(), lanes_.start().end()) {
  novelty_of(0);
  queues_[0].emplace(-1, 0);
  for (std::size_t lane = 0; lane < SearchWorlds::count; ++lane) restart(lane);
}

std::uint64_t Explorer::bytes() const {
  constexpr std::size_t bytes_in_a_cell = 56;  // a node of the table, its bucket, and room to grow
  constexpr std::size_t bytes_in_a_queue = 24;
  return stretches_.size() * sizeof(Stretch) + soonest_.size() * bytes_in_a_cell +
         saved_.size() * (sizeof(Saved) + bytes_in_a_queue + lanes_.words() * sizeof(Word));
}

// Of the position in hand. A float's are those of its place in its range, or else of its bits.
Word Explorer::top_digits(std::size_t state, unsigned digits) const {
  const SearchWorlds::Field& field = lanes_.fields()[state];
  const Word code = field.in(in_hand_.data());
  if (field.step > 0) return code >> (field.bits - smaller(field.bits, digits));
  const Input& declared = lanes_.declared().states()[state];
  constexpr unsigned sign_and_exponent = 9;
  if (!declared.is_bounded() || declared.min == declared.max)
    return code >> (field.bits - sign_and_exponent - digits);
  const double share =
      (double{std::bit_cast<float>(code)} - declared.min) / (double{declared.max} - declared.min);
  return static_cast<Word>(std::ldexp(share, static_cast<int>(digits)));
}

// A cell is claimed again by play that is clearly shorter.
bool Explorer::claim(std::uint64_t cell, std::uint32_t ticks) {
  const auto [entry, is_new] = soonest_.try_emplace(cell, ticks);
  if (!is_new && ticks + ticks / 8 >= entry->second) return false;
  entry->second = ticks;
  return true;
}

std::optional<unsigned> Explorer::novelty_of(std::uint32_t ticks) {
  std::optional<unsigned> novelty;
  const std::span<const SearchWorlds::Field> fields = lanes_.fields();
  for (std::size_t state = 0; state < fields.size(); ++state) {
    // A state that counts, as a score does, is new at each of its first values.
    const Word code = fields[state].in(in_hand_.data());
    const bool is_small = fields[state].step > 0 && code < 1U << digits_of_one_state;
    const std::uint64_t value =
        is_small ? ~std::uint64_t{code} : top_digits(state, digits_of_one_state);
    if (!fields[state].is_ignored && claim(hash_with(hash_with(0, state + levels), value), ticks))
      novelty = 0;
  }
  constexpr std::uint32_t ticks_alike = 8;
  const std::uint32_t time = lanes_.counts_ticks() ? ticks / ticks_alike : 0;
  if (claim(hash_with(hash_with(0, 0), time), ticks)) novelty = 0;
  for (unsigned level = 1; level < levels; ++level) {
    // A level at which nearly everything is new takes only as much as it can try.
    if (untried_[level] > SearchWorlds::count && !novelty) break;
    std::uint64_t cell = hash_with(hash_with(0, level), time);
    for (std::size_t state = 0; state < fields.size(); ++state) {
      if (!fields[state].is_ignored) cell = hash_with(cell, top_digits(state, level));
    }
    if (claim(cell, ticks) && !novelty) novelty = level;
  }
  return novelty;
}

std::uint32_t Explorer::keep_stretches(Walker& walker) {
  for (Stretch stretch : std::exchange(walker.since, {})) {
    stretch.parent =
        std::exchange(walker.from.stretch, static_cast<std::uint32_t>(stretches_.size()));
    stretches_.push_back(stretch);
  }
  return walker.from.stretch;
}

void Explorer::look_at(std::size_t lane) {
  if (bytes() >= most_bytes_ || stretches_.size() >= INT32_MAX) return;
  Walker& walker = walkers_[lane];
  lanes_.store(lane, 1, in_hand_.data());
  const std::optional<unsigned> level = novelty_of(walker.ticks);
  if (!level) return;
  queues_[*level].emplace(0, static_cast<std::uint32_t>(saved_.size()));
  ++untried_[*level];
  saved_.push_back({keep_stretches(walker), walker.ticks});
  positions_.insert(positions_.end(), in_hand_.begin(), in_hand_.end());
}

// From the least tried of a level's positions, and of those the latest.
void Explorer::restart(std::size_t lane) {
  std::size_t level = random_.next() % levels;
  while (queues_[level].empty()) --level;
  const auto [fewness, index] = queues_[level].top();
  queues_[level].pop();
  queues_[level].emplace(fewness - 1, index);
  if (fewness == 0) --untried_[level];
  std::copy_n(positions_.begin() + static_cast<std::ptrdiff_t>(index * lanes_.words()),
              lanes_.words(), in_hand_.begin());
  Walker& walker = walkers_[lane];
  walker.from = saved_[index];
  walker.ticks = walker.from.ticks;
  walker.since.clear();
  walker.stretches_left = stretches_in_a_walk;
  lanes_.load(lane, 1, in_hand_.data(), walker.ticks);
  choose_move(lane);
}

void Explorer::choose_move(std::size_t lane) {
  Walker& walker = walkers_[lane];
  const std::uint64_t longest = 1U << (random_.next() % (longest_stretch_log + 1));
  const auto repeats = static_cast<std::uint32_t>(random_.next() % longest / moves_.ticks + 1);
  walker.stretch_length = repeats * moves_.ticks;
  walker.since.push_back({0, static_cast<std::uint32_t>(random_.next() % moves_.first.size()), 0});
  lanes_.hold(lane, walker.since.back().move, true);
}

Status Explorer::advance() {
  if (Status status = lanes_.tick(); !status) return status;
  for (std::size_t lane = 0; lane < SearchWorlds::count; ++lane) {
    Walker& walker = walkers_[lane];
    const Stretch now = {0, walker.since.back().move, ++walker.since.back().ticks};
    ++walker.ticks;
    if ((lanes_.keeps_on[lane] & lanes_.meets_goal[lane]) != 0) {
      arrival_ = keep_stretches(walker);
      return {};
    }
    if (lanes_.keeps_on[lane] == 0 || walker.ticks >= within_) {
      restart(lane);
    } else if (now.ticks == walker.stretch_length) {
      look_at(lane);
      --walker.stretches_left > 0 ? choose_move(lane) : restart(lane);
    } else if (moves_.ticks > 1) {
      lanes_.hold(lane, now.move, now.ticks % moves_.ticks == 0);
    }
  }
  return {};
}

Ticks Explorer::play() const {
  Ticks ticks;
  for (std::uint32_t index = arrival_.value(); index != 0; index = stretches_[index].parent) {
    for (std::uint32_t tick = stretches_[index].ticks; tick-- > 0;)
      ticks.push_back(
          (tick % moves_.ticks == 0 ? moves_.first : moves_.later)[stretches_[index].move]);
  }
  std::ranges::reverse(ticks);
  return ticks;
}

}  // namespace neuralengine::detail
