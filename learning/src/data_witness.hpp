// Training sees only a loss, and the data lies inside that. While a DataWitness lives, each Dataset
// that its thread draws from is shown to it, whole.
#pragma once

#include <utility>

#include "neuralengine/learning/dataset.hpp"
#include "neuralengine/model/bytes.hpp"

namespace neuralengine::learning {

class DataWitness {
 public:
  DataWitness() : outer_(std::exchange(current, this)) {}
  DataWitness(const DataWitness&) = delete;
  DataWitness& operator=(const DataWitness&) = delete;
  ~DataWitness() { current = outer_; }

  static void show(const Dataset& data) {
    if (current == nullptr) return;
    for (const Matrix* part : {&data.inputs(), &data.targets()}) {
      for (const std::byte byte : std::as_bytes(part->values()))
        current->hasher_.add(static_cast<std::uint8_t>(byte));
    }
  }

  [[nodiscard]] std::uint64_t fingerprint() const { return hasher_.value(); }

 private:
  static inline thread_local DataWitness* current = nullptr;
  DataWitness* outer_;
  Hasher hasher_;
};

}  // namespace neuralengine::learning
