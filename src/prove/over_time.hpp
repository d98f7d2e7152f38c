// Proofs of all play from a start.
#pragma once

#include "neuralengine/prove.hpp"
#include "questions/expression.hpp"

namespace neuralengine::detail {

Result<Proof> prove_over_time(const Cartridge& game, const Expression& property,
                              const ProofOptions& options);

}  // namespace neuralengine::detail
