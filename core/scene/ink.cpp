#include "core/scene/ink.hpp"

namespace forkwise {

std::uint32_t color_of(Ink ink, Theme theme) {
  const auto pick = [&](std::uint32_t light, std::uint32_t dark) {
    return theme == Theme::light ? light : dark;
  };
  switch (ink) {
    case Ink::text: return pick(0x1c2430, 0xe6eaf0);
    case Ink::muted: return pick(0x5b6675, 0x9ba6b5);
    case Ink::line: return pick(0x8f9aa9, 0x6b7788);
    case Ink::bar: return pick(0xb7bfca, 0x4d5868);
    case Ink::border: return pick(0xdfe3e8, 0x2e3643);
    case Ink::hover: return pick(0xeceff3, 0x28303c);
    case Ink::panel: return pick(0xf7f8fa, 0x1a202a);
    case Ink::none:
    case Ink::surface: return pick(0xffffff, 0x13181f);
    case Ink::accent: return pick(0x2458d3, 0x84a9ff);
    case Ink::accent_soft: return pick(0xe3ebfd, 0x1f2e50);
    case Ink::on_accent: return pick(0xffffff, 0x0d1420);
    case Ink::best: return pick(0x15803d, 0x56d08a);
    case Ink::best_soft: return pick(0xe8f6ee, 0x152e22);
    case Ink::chance: return pick(0xb45309, 0xf2ac57);
    case Ink::chance_soft: return pick(0xfeefd6, 0x3a2b16);
    case Ink::danger: return pick(0xb91c1c, 0xff8f8a);
    case Ink::danger_soft: return pick(0xfde9e9, 0x3d1e21);
    case Ink::series_1: return pick(0x2458d3, 0x84a9ff);
    case Ink::series_2: return pick(0xc2620a, 0xf2ac57);
    case Ink::series_3: return pick(0x8438c9, 0xc79bf5);
    case Ink::series_4: return pick(0x0b7f93, 0x55c8dc);
    case Ink::series_5: return pick(0xc0266d, 0xf58bbb);
    case Ink::series_6: return pick(0x59636f, 0xb4bdc9);
    case Ink::area_1: return pick(0xb4c9f7, 0x34519a);
    case Ink::area_2: return pick(0xf8d29e, 0x86591f);
    case Ink::area_3: return pick(0xdabff4, 0x62408a);
    case Ink::area_4: return pick(0xa5dfe8, 0x1c6572);
    case Ink::area_5: return pick(0xf6b9d5, 0x873a5e);
    case Ink::area_6: return pick(0xcfd5dd, 0x4a5462);
  }
  return 0;
}

}  // namespace forkwise
