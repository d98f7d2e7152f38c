// Episodes of a task, as the class Environment plays them. This follows the source of the task's stepper,
// whose one control is the move, and whose readouts are the reward, the end and the observation.

constexpr int NE_OBSERVED = NE_READOUTS - 2;

// `scales` has a middle and a factor for each number.
static __device__ __forceinline__ float ne_scaled(float value, const float* scales, int i) {
  return (value - scales[2 * i]) * scales[2 * i + 1];
}

static __device__ __forceinline__ ne_size ne_scrambled(ne_size bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ull;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBull;
  return bits ^ (bits >> 31);
}

// `places` gives each value of a start its column in `table`, or -1 if it is always as in `first`.
// `mask`, `chosen` and `observations` may be null.
extern "C" __global__ void ne_reset(float* columns, ne_size count, const bool* mask, const long long* chosen,
                                    const ne_size* origins, unsigned* numbers, unsigned* seeds, unsigned* steps,
                                    unsigned first_seed, unsigned seed_count, const float* first, const int* places,
                                    const float* table, unsigned table_width, const float* scales, float* observations) {
  const ne_size world = ne_thread();
  if (world >= count || (mask && !mask[world])) return;
  const ne_size origin = origins[world], number = numbers[world]++;
  const ne_size drawn = number == 0 ? origin : ne_scrambled(ne_scrambled(origin + 0x9E3779B97F4A7C15ull) + number);
  const ne_size seed = chosen ? chosen[world] : first_seed + drawn % seed_count;
  seeds[world] = (unsigned)seed;
  steps[world] = 0;
  for (int i = 0; i < NE_STATES + NE_OBSERVED; ++i) {
    const float value = places[i] < 0 ? first[i] : table[seed * table_width + places[i]];
    if (i < NE_STATES) {
      columns[i * count + world] = value;
    } else if (observations) {
      observations[world * NE_OBSERVED + i - NE_STATES] = ne_scaled(value, scales, i - NE_STATES);
    }
  }
}

// report[0] is as ne_tick's first_stopped, and report[1] counts the episodes that end. `observations` may be null.
extern "C" __global__ void ne_step(float* columns, ne_size count, const long long* actions, unsigned action_count,
                                   unsigned ticks_per_step, unsigned frame_skip, unsigned time_limit, unsigned* steps,
                                   const float* scales, float* observations, float* rewards, bool* terminated,
                                   bool* truncated, ne_size* report) {
  const ne_size world = ne_thread();
  if (world >= count) return;
  float in[NE_INPUTS], out[NE_OUTPUTS];
#pragma unroll
  for (int i = 0; i < NE_STATES; ++i) in[i] = columns[i * count + world];
  bool is_allowed = ne_allows_state(in), has_ended = false;
  float reward = 0;
#pragma unroll 1
  for (unsigned done = 0; is_allowed && done < ticks_per_step * frame_skip; ++done) {
    const bool is_first = done % ticks_per_step == 0;
    if (is_first && has_ended) break;
    in[NE_STATES] = (float)(actions[world] + (is_first ? 0 : action_count));
    is_allowed = ne_rules(in, out);
#pragma unroll
    for (int i = 0; i < NE_STATES; ++i) in[i] = out[i];
    if (!has_ended) reward += out[NE_STATES];
    has_ended |= out[NE_STATES + 1] != 0;
  }
  if (!is_allowed) {
    atomicMin(report, world);
    return;
  }
#pragma unroll
  for (int i = 0; i < NE_STATES; ++i) columns[i * count + world] = in[i];
#pragma unroll
  for (int i = 0; i < NE_OBSERVED; ++i) {
    if (observations) observations[world * NE_OBSERVED + i] = ne_scaled(out[NE_STATES + 2 + i], scales, i);
  }
  const bool is_late = ++steps[world] >= time_limit && time_limit > 0;
  rewards[world] = reward;
  terminated[world] = has_ended;
  truncated[world] = is_late && !has_ended;
  if (has_ended || is_late) atomicAdd(report + 1, 1ull);
}
