// A report as bytes, to go between a worker and the workbench. Any figure but an XyChart goes as its table.
#pragma once

#include "core/report/report.hpp"
#include "core/simulation/packet.hpp"

namespace forkwise {

void pack(Packer& out, const Report& report);
[[nodiscard]] Report unpack_report(Unpacker& in);

}  // namespace forkwise
