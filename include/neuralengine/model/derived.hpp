// Keeps what later layers work out from a network, such as its schedule, beside its weights: each
// kind is made once, when it is first asked for, and then serves every engine and back end.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "neuralengine/model/platform.hpp"

namespace neuralengine::detail {

class DerivedCache {
 public:
  /// T(source), which may itself ask for another kind. It must not keep `source`, which owns it.
  template <class T, class Source>
  std::shared_ptr<const T> get(const Source& source) {
    const Lock lock(mutex_);
    for (const auto& [kind, item] : items_) {
      if (kind == &kind_of<T>) return std::static_pointer_cast<const T>(item);
    }
    auto made = std::make_shared<const T>(source);
    items_.emplace_back(&kind_of<T>, made);
    return made;
  }

 private:
  // Only its address is used, in place of RTTI. It is not const, since linkers merge constants.
  template <class T>
  static inline char kind_of = 0;

  Mutex mutex_;
  std::vector<std::pair<const void*, std::shared_ptr<const void>>> items_;
};

}  // namespace neuralengine::detail
