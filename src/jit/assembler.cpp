// One world's tick and a vector of worlds' are the same operations, at different widths.
#include "jit/assembler.hpp"

// Under a name of our own, so that a host may link another version.
#define Xbyak NeuralEngineXbyak  // NOLINT(readability-identifier-naming)
#include <xbyak/xbyak.h>
#include <xbyak/xbyak_util.h>

#include <cstring>

#include "jit/registers.hpp"
#include "neuralengine/eval/scratch.hpp"
#include "neuralengine/eval/sweep.hpp"

namespace neuralengine::jit {
namespace {

using Xbyak::Address;
using Xbyak::Operand;
using Xbyak::Reg64;
using Xbyak::Xmm;

/// The code, and the table of constants that it reads.
class Pages : public Xbyak::CodeGenerator {
 public:
  Pages(std::size_t code_bytes, std::size_t table_bytes)
      : CodeGenerator((code_bytes / page_bytes + 1) * page_bytes, Xbyak::DontSetProtectRWE),
        table(table_bytes) {}

  detail::Scratch<std::byte> table;

 private:
  // On Windows the code is on the heap, where whatever shared its last page would become read-only.
  static constexpr std::size_t page_bytes = 4096;
};

class Assembler {
 public:
  Assembler(const Listing& listing, InstructionSet set, bool is_sweep)
      : listing_(listing),
        has_avx512_(set == InstructionSet::avx512),
        is_sweep_(is_sweep),
        lanes_(!is_sweep ? 1 : (has_avx512_ ? 16 : 8) / (listing.has_doubles ? 2 : 1)),
        slot_bytes_(lanes_ * (listing.has_doubles ? 8 : 4)),
        // Only AVX-512 can spread a lone number over an operand.
        constant_bytes_(is_sweep && !has_avx512_ ? 32
                        : listing.has_doubles    ? 8
                                                 : 4),
        registers_(listing, (has_avx512_ ? 32 : 16) - first_allocated),
        table_places_(listing.operations.size()),
        pages_(std::make_shared<Pages>(
            lead_bytes + most_frame_bytes + most_operation_bytes * listing.operations.size(),
            constant_bytes_ * static_cast<std::size_t>(std::ranges::count(
                                  listing.operations, Opcode::constant, &Operation::opcode)))),
        x_(*pages_) {}

  template <class Code>
  std::shared_ptr<const Code> assemble() {
    x_.nop(lead_bytes);
    const auto entry = x_.getCurr<decltype(Code::run)>();
    {
      // Its end is the function's return.
      const Xbyak::util::StackFrame frame(&x_, 4, 3, kept_vectors * 16);
      keep_vectors(true);
      table_ = frame.t[0];
      x_.mov(table_,
             reinterpret_cast<std::uintptr_t>(pages_->table.data()) + reach_back(constant_bytes_));
      is_sweep_ ? write_sweep(frame) : write_tick(frame);
      if (is_sweep_) x_.vzeroupper();
      keep_vectors(false);
    }
    if (!x_.setProtectModeRE(false)) return nullptr;
    const Code code = {entry, slots_start() + slot_bytes_ * registers_.slot_count()};
    const auto owner = std::make_shared<std::pair<Code, std::shared_ptr<Pages>>>(code, pages_);
    return {owner, &owner->first};
  }

 private:
  // A host that is built with UBSan reads the bytes before any function that it calls.
  static constexpr std::size_t lead_bytes = 64;
  static constexpr std::size_t most_frame_bytes = 1024;
  static constexpr std::size_t most_operation_bytes = 96;

  // The first registers are not allocated.
  static constexpr int faults = 0;  // the bits in which any `expect` has found a difference
  static constexpr int spare = 1;
  static constexpr int zero = 2;
  static constexpr int first_allocated = 3;

#ifdef _WIN32
  static constexpr int kept_vectors = 10;  // There, a function must preserve xmm6 to xmm15.
#else
  static constexpr int kept_vectors = 0;
#endif

  void keep_vectors(bool saves) {
    for (int i = 0; i < kept_vectors; ++i) {
      const Address place = x_.ptr[x_.rsp + std::size_t{16} * i];
      saves ? x_.vmovups(place, Xmm(6 + i)) : x_.vmovups(Xmm(6 + i), place);
    }
  }

  void write_tick(const Xbyak::util::StackFrame& frame) {
    state_ = frame.p[0];
    controls_ = frame.p[1];
    readouts_ = frame.p[2];
    scratch_ = frame.p[3];
    x_.add(scratch_, static_cast<std::uint32_t>(reach_back(slot_bytes_)));
    x_.xor_(x_.eax, x_.eax);
    write_operations();
    x_.inc(x_.eax);
    x_.L(given_up_);
  }

  void write_sweep(const Xbyak::util::StackFrame& frame) {
    state_ = frame.p[0];
    stride_ = frame.p[1];
    scratch_ = frame.p[2];
    x_.add(scratch_, static_cast<std::uint32_t>(reach_back(slot_bytes_)));
    column_ = frame.t[1];
    readouts_ = frame.t[2];
    x_.xor_(x_.eax, x_.eax);  // the worlds that are done
    Xbyak::Label next_vector;
    x_.L(next_vector);
    x_.lea(column_, x_.ptr[state_ + x_.rax * 4]);
    write_operations();
    x_.add(x_.eax, static_cast<std::uint32_t>(lanes_));
    x_.cmp(x_.eax, detail::block_worlds);
    x_.jb(next_vector, Pages::T_NEAR);
    x_.L(given_up_);
  }

  void write_operations() {
    for (const int number : {faults, zero}) x_.vxorps(Xmm(number), Xmm(number), Xmm(number));
    for (at_ = 0; at_ < listing_.operations.size(); ++at_) {
      write(listing_.operations[at_]);
      registers_.pass(at_);
    }
  }

  void write(const Operation& operation) {
    const auto [a, b, c] = operation.operands;
    switch (operation.opcode) {
      case Opcode::constant:
        return add_to_table(operation);
      case Opcode::input:
        return write_input();
      case Opcode::widen:
      case Opcode::narrow:
      case Opcode::truncate:
        return write_unary(operation.opcode, a);
      case Opcode::multiply_add:
      case Opcode::multiply_subtract:
        return write_fused(operation);
      case Opcode::expect:
        return write_expect(a, b);
      case Opcode::commit:
        return write_commit();
      case Opcode::output:
        return write_output(a);
      default:
        return write_binary(operation);
    }
  }

  // Places

  [[nodiscard]] bool is_double(Value value) const { return listing_.operations[value].is_double; }
  [[nodiscard]] bool is_constant(Value value) const {
    return listing_.operations[value].opcode == Opcode::constant;
  }
  [[nodiscard]] bool is_zero(Value value) const {
    return is_constant(value) &&
           std::bit_cast<std::uint64_t>(listing_.operations[value].number) == 0;
  }
  [[nodiscard]] bool is_held(Value value) const {
    return is_zero(value) || registers_.register_of(value) >= 0;
  }
  [[nodiscard]] bool may_be_overwritten(Value value) const {
    return registers_.register_of(value) >= 0 && registers_.ends_at(value, at_);
  }

  [[nodiscard]] Xmm vector(int number, bool of_doubles) const {
    const std::size_t bytes = lanes_ * (of_doubles ? 8 : 4);
    if (bytes == 64) return Xbyak::Zmm(number);
    if (bytes == 32) return Xbyak::Ymm(number);
    return Xmm(number);
  }

  [[nodiscard]] Xmm held(Value value) const {
    return vector(is_zero(value) ? zero : first_allocated + registers_.register_of(value),
                  is_double(value));
  }

  /// An address close to its base, either way, makes a shorter instruction. AVX-512 counts in
  /// items.
  [[nodiscard]] std::size_t reach_back(std::size_t item_bytes) const {
    return 128 * (has_avx512_ && is_sweep_ ? item_bytes : 1);
  }

  /// A tick's copy of its inputs comes first.
  [[nodiscard]] std::size_t slots_start() const {
    return is_sweep_ ? 0 : (listing_.inputs + 1) / 2 * 8;
  }

  [[nodiscard]] Xbyak::RegExp memory_of(Value value) const {
    if (is_constant(value)) return table_ + table_places_[value] - reach_back(constant_bytes_);
    return scratch_ + (slots_start() + slot_bytes_ * registers_.slot_of(value)) -
           reach_back(slot_bytes_);
  }

  [[nodiscard]] bool is_spread(Value value) const {
    return is_sweep_ && has_avx512_ && is_constant(value);
  }

  /// Calls `use` with the value's register, or else with its place in memory.
  template <class Use>
  void with_operand(Value value, const Use& use) {
    if (is_held(value)) return use(held(value));
    use((is_spread(value) ? x_.ptr_b : x_.ptr)[memory_of(value)]);
  }

  void load(const Xmm& to, const Address& from, bool of_doubles) {
    if (is_sweep_) return x_.vmovups(to, from);
    of_doubles ? x_.vmovsd(to, from) : x_.vmovss(to, from);
  }

  void store(const Address& to, const Xmm& from, bool of_doubles) {
    if (is_sweep_) return x_.vmovups(to, from);
    of_doubles ? x_.vmovsd(to, from) : x_.vmovss(to, from);
  }

  void copy(const Xmm& to, Value value) {
    if (is_held(value)) return x_.vmovaps(to, held(value));
    const Address from = x_.ptr[memory_of(value)];
    if (!is_spread(value)) return load(to, from, is_double(value));
    is_double(value) ? x_.vpbroadcastq(to, from) : x_.vbroadcastss(to, from);
  }

  Xmm take(Value value) {
    const auto [number, spill] = registers_.take(value, at_);
    if (spill) {
      const bool of_doubles = is_double(spill->value);
      store(x_.ptr[memory_of(spill->value)], vector(first_allocated + number, of_doubles),
            of_doubles);
    }
    return held(value);
  }

  Xmm in_register(Value value) {
    if (is_held(value)) return held(value);
    const Xmm passing = vector(spare, is_double(value));
    copy(passing, value);
    return passing;
  }

  /// The register of the operation's result. Until the next call, its operands stay where they are.
  Xmm result(Value may_overwrite) {
    if (!may_be_overwritten(may_overwrite)) return take(static_cast<Value>(at_));
    return vector(first_allocated + registers_.register_of(may_overwrite),
                  is_double(static_cast<Value>(at_)));
  }

  void keep_result(const Xmm& where) {
    registers_.give(where.getIdx() - first_allocated, static_cast<Value>(at_));
  }

  // Operations

  void add_to_table(const Operation& constant) {
    table_places_[at_] = table_size_;
    const auto single = static_cast<float>(constant.number);
    const std::size_t size = constant.is_double ? sizeof constant.number : sizeof single;
    const void* const number =
        constant.is_double ? static_cast<const void*>(&constant.number) : &single;
    for (std::size_t copied = 0; copied < constant_bytes_; copied += size)
      std::memcpy(&pages_->table[table_size_ + copied], number, size);
    table_size_ += constant_bytes_;
  }

  void write_input() {
    const Xmm value = take(static_cast<Value>(at_));
    const std::size_t index = inputs_++;
    if (is_sweep_) {
      x_.vmovups(value, x_.ptr[column_]);
      x_.prefetcht0(x_.ptr[column_ + detail::block_worlds * sizeof(float)]);
      x_.add(column_, stride_);
    } else {
      x_.vmovss(value, x_.ptr[index < listing_.states ? state_ + 4 * index
                                                      : controls_ + 4 * (index - listing_.states)]);
      x_.vmovss(x_.ptr[scratch_ + 4 * index - reach_back(slot_bytes_)], value);
    }
  }

  void write_commit() {
    if (!is_sweep_) {
      x_.vmovd(controls_.cvt32(), Xmm(faults));  // They have all been read.
      x_.test(controls_.cvt32(), controls_.cvt32());
    } else if (has_avx512_) {
      x_.vptestmd(x_.k1, vector(faults, false), vector(faults, false));
      x_.kortestw(x_.k1, x_.k1);
    } else {
      x_.vptest(vector(faults, false), vector(faults, false));
    }
    x_.jnz(given_up_, Pages::T_NEAR);
    if (is_sweep_) {
      x_.mov(readouts_, column_);  // Their columns follow the inputs'.
      x_.lea(column_, x_.ptr[state_ + x_.rax * 4]);
    }
  }

  void write_output(Value value) {
    const std::size_t index = outputs_++;
    const bool is_state = index < listing_.states;
    if (is_sweep_) {
      const Reg64& column = is_state ? column_ : readouts_;
      x_.vmovups(x_.ptr[column], in_register(value));
      x_.add(column, stride_);
    } else {
      x_.vmovss(x_.ptr[is_state ? state_ + 4 * index : readouts_ + 4 * (index - listing_.states)],
                in_register(value));
    }
  }

  void write_expect(Value nearest, Value value) {
    const Xmm found = vector(faults, false);
    const Xmm passing = vector(spare, false);
    // A lone number's other lanes are junk, and are never looked at.
    if (!is_held(nearest)) load(take(nearest), x_.ptr[memory_of(nearest)], false);
    const Xmm other = in_register(value);
    if (has_avx512_) return x_.vpternlogd(found, held(nearest), other, 0xF6);  // a | (b ^ c)
    x_.vxorps(passing, held(nearest), other);
    x_.vorps(found, found, passing);
  }

  void write_unary(Opcode opcode, Value a) {
    const Xmm from = in_register(a);
    const Xmm to = result(a);
    constexpr std::uint8_t toward_zero = 0x0B;  // and with no exception
    if (opcode == Opcode::widen) {
      is_sweep_ ? x_.vcvtps2pd(to, from) : x_.vcvtss2sd(to, from, from);
    } else if (opcode == Opcode::narrow) {
      is_sweep_ ? x_.vcvtpd2ps(to, from) : x_.vcvtsd2ss(to, from, from);
    } else if (is_sweep_) {
      has_avx512_ ? x_.vrndscaleps(to, from, toward_zero) : x_.vroundps(to, from, toward_zero);
    } else {
      has_avx512_ ? x_.vrndscaless(to, from, from, toward_zero)
                  : x_.vroundss(to, from, from, toward_zero);
    }
    keep_result(to);
  }

  /// An instruction in its four forms: on a lone float32 or double, and on a vector of either.
  template <class Second>
  using Forms =
      std::array<void (Xbyak::CodeGenerator::*)(const Xmm&, const Second&, const Operand&), 4>;
#define FORMS(name) {&Pages::name##ss, &Pages::name##sd, &Pages::name##ps, &Pages::name##pd}

  template <class Second>
  void emit(const Forms<Second>& forms, const Xmm& to, const Xmm& second, Value third) {
    const auto form = forms[(is_sweep_ ? 2 : 0) + (is_double(third) ? 1 : 0)];
    with_operand(third, [&](const Operand& operand) { (x_.*form)(to, second, operand); });
  }

  static Forms<Operand> forms_of(Opcode opcode) {
    switch (opcode) {
      case Opcode::add:
        return FORMS(vadd);
      case Opcode::subtract:
        return FORMS(vsub);
      case Opcode::multiply:
        return FORMS(vmul);
      case Opcode::at_least:
        return FORMS(vmax);
      default:
        return FORMS(vmin);
    }
  }

  void write_binary(const Operation& operation) {
    auto [a, b, unused] = operation.operands;
    const bool commutes = operation.opcode == Opcode::add || operation.opcode == Opcode::multiply;
    if (commutes && !is_held(a)) std::swap(a, b);
    const Xmm first = in_register(a);
    const Xmm to = result(may_be_overwritten(a) ? a : b);
    emit(forms_of(operation.opcode), to, first, b);
    keep_result(to);
  }

  void write_fused(const Operation& operation) {
    const auto [a, weight, c] = operation.operands;
    const Xmm factor = in_register(a);
    const Xmm to = result(c);
    if (!is_held(c) || held(c).getIdx() != to.getIdx()) copy(to, c);
    emit(operation.opcode == Opcode::multiply_add ? Forms<Xmm> FORMS(vfmadd231)
                                                  : Forms<Xmm>
                                                        FORMS(vfmsub231),
         to, factor, weight);
    keep_result(to);
  }
#undef FORMS

  const Listing& listing_;
  bool has_avx512_;
  bool is_sweep_;
  std::size_t lanes_;
  std::size_t slot_bytes_;
  std::size_t constant_bytes_;
  Registers registers_;
  std::vector<std::size_t> table_places_;  // of each constant
  std::size_t table_size_ = 0;
  std::shared_ptr<Pages> pages_;
  Pages& x_;
  Xbyak::Label given_up_;
  Reg64 state_, controls_, readouts_, column_, stride_, scratch_, table_;
  std::size_t at_ = 0;  // the operation in hand
  std::size_t inputs_ = 0;
  std::size_t outputs_ = 0;
};

template <class Code>
std::shared_ptr<const Code> assemble(const Listing& listing, InstructionSet set, bool is_sweep) {
  try {
    return Assembler(listing, set, is_sweep).assemble<Code>();
  } catch (const Xbyak::Error& error) {
    if (error != Xbyak::ERR_CANT_ALLOC) throw;
    return nullptr;
  }
}

}  // namespace

bool is_available(InstructionSet set) {
  using Cpu = Xbyak::util::Cpu;
  const Cpu cpu;
  const bool has_avx2 = cpu.has(Cpu::tAVX2) && cpu.has(Cpu::tFMA);
  return has_avx2 &&
         (set == InstructionSet::avx2 ||
          (cpu.has(Cpu::tAVX512F) && cpu.has(Cpu::tAVX512VL) && cpu.has(Cpu::tAVX512DQ)));
}

std::shared_ptr<const detail::TickCode> assemble_tick(const Listing& listing, InstructionSet set) {
  return assemble<detail::TickCode>(listing, set, false);
}

std::shared_ptr<const detail::SweepCode> assemble_sweep(const Listing& listing,
                                                        InstructionSet set) {
  return assemble<detail::SweepCode>(listing, set, true);
}

}  // namespace neuralengine::jit
