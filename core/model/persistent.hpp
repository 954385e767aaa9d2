// Values that copies of a workbook share.
#pragma once

#include <exception>  // immer uses it without including it
#include <utility>

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"  // its std::aligned_storage
#include <immer/box.hpp>
#include <immer/vector.hpp>
#pragma clang diagnostic pop

namespace forkwise {

template <class T>
using Shared = immer::box<T>;

/// Replaces a shared value by a changed copy.
template <class T, class Change>
void change(Shared<T>& shared, const Change& apply) {
  T copy = *shared;
  apply(copy);
  shared = Shared<T>(std::move(copy));
}

}  // namespace forkwise
