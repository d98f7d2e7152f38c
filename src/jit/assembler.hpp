// Turns a listing into x86-64 machine code.
#pragma once

#include <cstdint>
#include <memory>

#include "jit/listing.hpp"
#include "neuralengine/eval/compiler.hpp"

namespace neuralengine::jit {

enum class InstructionSet : std::uint8_t { avx2, avx512 };

/// Whether this CPU and this system can run it.
bool is_available(InstructionSet set);

/// Each gives null if the system refuses executable memory.
std::shared_ptr<const detail::TickCode> assemble_tick(const Listing& listing, InstructionSet set);
std::shared_ptr<const detail::SweepCode> assemble_sweep(const Listing& listing, InstructionSet set);

}  // namespace neuralengine::jit
