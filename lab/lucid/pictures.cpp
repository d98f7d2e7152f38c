#include "pictures.hpp"

#include <memory>

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace neuralengine::lucid {
namespace {

template <class Value>
struct Decoded {
  std::unique_ptr<Value, void (*)(void*)> values = {nullptr, stbi_image_free};
  int width = 0;
  int height = 0;
  int stored_channels = 0;
};

/// `load` is one of stb_image's.
template <class Value, class Load>
Result<Decoded<Value>> decode_with(const Load& load, ByteView file, int channels) {
  const auto size = static_cast<int>(file.size());
  Decoded<Value> image;
  if (stbi_info_from_memory(file.data(), size, &image.width, &image.height, nullptr) == 0)
    return Error{"it is not a PNG or a JPEG that can be read"};
  if (Status status = check_image_size(image.width, image.height); !status) return status.error();
  if (static_cast<std::size_t>(image.width) * image.height > most_picture_pixels)
    return make_error(ErrorCode::over_limit, "it is ", image.width, "x", image.height,
                      ", over the limit of ", most_picture_pixels, " pixels");
  image.values.reset(
      load(file.data(), size, &image.width, &image.height, &image.stored_channels, channels));
  if (!image.values) return Error{"the picture is damaged, or cut short", ErrorCode::corrupt};
  return image;
}

/// 0 past the end.
std::size_t number_at(ByteView bytes, std::size_t at, std::size_t size, bool is_big_endian = true) {
  std::size_t number = 0;
  for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i)
    number = number << 8U | bytes[at + (is_big_endian ? i : size - 1 - i)];
  return number;
}

int orientation_in_tiff(ByteView tiff) {
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_size = 12;
  const auto number = [&](std::size_t at, std::size_t size) {
    return number_at(tiff, at, size, as_text(tiff).starts_with("MM"));
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * entry_size;
    const std::size_t value = number(entry + 8, 2);
    if (number(entry, 2) == orientation_tag && value >= 1 && value <= 8)
      return static_cast<int>(value);
  }
  return 1;
}

}  // namespace

int orientation_of(ByteView jpeg) {
  constexpr std::string_view exif = {"Exif\0\0", 6};
  constexpr std::size_t start_of_image = 0xFFD8;
  constexpr std::size_t first_application = 0xFFE1;
  if (number_at(jpeg, 0, 2) != start_of_image) return 1;
  for (std::size_t at = 2; at + 4 <= jpeg.size() && jpeg[at] == 0xFF;
       at += 2 + number_at(jpeg, at + 2, 2)) {
    const ByteView segment = jpeg.subspan(at + 4);
    if (number_at(jpeg, at, 2) == first_application && as_text(segment).starts_with(exif))
      return orientation_in_tiff(segment.subspan(exif.size()));
  }
  return 1;
}

Result<Image> decode_picture(ByteView file) {
  const Result<Decoded<stbi_uc>> stored = decode_with<stbi_uc>(stbi_load_from_memory, file, 3);
  if (!stored) return stored.error();
  const int orientation = orientation_of(file);
  const bool is_transposed = orientation >= 5;
  const bool flips_columns = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_rows =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const ImageView from = {stored->values.get(), stored->width, stored->height, 0, PixelFormat::rgb};
  Image upright(is_transposed ? from.height : from.width, is_transposed ? from.width : from.height,
                PixelFormat::rgb);
  const ImageView to = upright.view();
  Cell{0, 0, from.width, from.height}.for_each([&](int column, int row) {
    const int x = flips_columns ? from.width - 1 - column : column;
    const int y = flips_rows ? from.height - 1 - row : row;
    std::memcpy(is_transposed ? to.at(y, x) : to.at(x, y), from.at(column, row), 3);
  });
  return upright;
}

Result<Grid<float>> decode_grey_png(ByteView file) {
  const Result<Decoded<stbi_us>> image = decode_with<stbi_us>(stbi_load_16_from_memory, file, 1);
  if (!image) return image.error();
  if (image->stored_channels != 1 ||
      stbi_is_16_bit_from_memory(file.data(), static_cast<int>(file.size())) == 0)
    return Error{
        "it is not 16-bit grey, so it is a picture of depths, and does not hold them; save them as "
        ".npy",
        ErrorCode::unsupported};
  Grid<float> grid(image->width, image->height, 0);
  std::copy_n(image->values.get(), grid.values.size(), grid.values.begin());
  return grid;
}

}  // namespace neuralengine::lucid
