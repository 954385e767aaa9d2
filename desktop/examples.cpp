#include "desktop/examples.hpp"

namespace forkwise::desktop {

std::string_view example_file(std::string_view name) {
#include "example_files.def"
  return {};
}

}  // namespace forkwise::desktop
