// What every request shares.
#pragma once

#include <expected>
#include <string>

#include "core/report/report.hpp"

namespace forkwise {

/// An answer, or a message that names the place and the cause.
template <class T>
using Reply = std::expected<T, std::string>;

enum class Format : std::uint8_t { text, html, svg, csv, xlsx };

[[nodiscard]] std::string rendered(const Report& report, Format format, std::string_view title);

}  // namespace forkwise
