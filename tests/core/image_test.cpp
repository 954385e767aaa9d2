#include "core/io/image_file.hpp"
#include "tests/core/records_support.hpp"

namespace forkwise {
namespace {

using PixelBytes = std::vector<std::uint8_t>;

// The files in hexadecimal were written by Pillow.
std::string red_over_blue_bmp() {
  return bytes_of_hex(
      "424d3e0000000000000036000000280000000100000002000000010018000000000008000000c40e0000c40e00000000"
      "000000000000ff0000000000ff00");
}

TEST_CASE("What is transparent in a picture is laid over white") {
  // Red, nothing, and blue at a fifth of its strength.
  const Picture picture = must(read_image(bytes_of_hex(
      "89504e470d0a1a0a0000000d49484452000000030000000108060000001be014b40000001249444154789c63f8cfc0f0"
      "9f010cfe1b030017290331bbae91ff0000000049454e44ae426082")));
  CHECK(std::pair(picture.width, picture.height) == std::pair(3U, 1U));
  CHECK(picture.rgb == PixelBytes{255, 0, 0, 255, 255, 255, 204, 204, 255});
}

TEST_CASE("Each format gives its pixels from the top") {
  const std::string gif = bytes_of_hex(
      "47494638376101000200810000ff00000000ff0000000000002c00000000010002000008050001040808003b");
  for (const std::string& bytes :
       {red_over_blue_bmp(), gif, "P6\n# made up\n1 2\n255\n" + bytes_of_hex("ff00000000ff")}) {
    CHECK(is_image(bytes));
    CHECK(must(read_image(bytes)).rgb == PixelBytes{255, 0, 0, 0, 0, 255});
  }
  const std::string gray_jpeg = bytes_of_hex(
      "ffd8ffe000104a46494600010100000100010000ffdb0043000101010101010101010101010101010101010101010101"
      "0101010101010101010101010101010101010101010101010101010101010101010101010101010101ffc0000b080001"
      "000101011100ffc40014000100000000000000000000000000000009ffc4001410010000000000000000000000000000"
      "0000ffda0008010100003f003fdfffd9");
  CHECK(must(read_image(gray_jpeg)).rgb == PixelBytes{96, 96, 96});
}

TEST_CASE("A gray PNG reads back as it was written") {
  CHECK(must(read_image(write_gray_png(1, 2, PixelBytes{7, 200}))).rgb == PixelBytes{7, 7, 7, 200, 200, 200});
}

TEST_CASE("A table is not taken for a picture") {
  for (const char* text :
       {"BMI,age\n22.5,40\n31,50\n", "P1,P2\n1,2\n3,4\n", "P5\n10\n20\n30\n", "P1 P2\n1 2\n", ""})
    CHECK(!is_image(text));
  CHECK(records_fault(red_over_blue_bmp()).id == Msg::records_other_format);
}

TEST_CASE("A picture that is too large, damaged or of another kind is refused") {
  CHECK(read_image("P5 9000 9000 255 x").error().id == Msg::image_too_large);
  CHECK(read_image(write_gray_png(1, 2, PixelBytes{7, 200}).substr(0, 45)).error().id == Msg::image_damaged);
  for (const char* bytes : {"RIFF....WEBPVP8 ", "P2 1 1 255 7", "P5 1 1 65535 xx", "a,b"})
    CHECK(read_image(bytes).error().id == Msg::image_other_format);
}

}  // namespace
}  // namespace forkwise
