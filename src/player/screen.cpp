#include "screen.hpp"

#include <SDL_opengl.h>

#include <algorithm>

#include "neuralengine/png.hpp"
#include "neuralengine/stopwatch.hpp"

namespace neuralengine::player {

Screen::Screen(FrameSource& frames, bool is_pixel_art, bool coarsens)
    : frames_(frames), is_pixel_art_(is_pixel_art), coarsens_(coarsens && !is_pixel_art) {
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image_.bytes().data());
}

Screen::~Screen() { glDeleteTextures(1, &texture_); }

std::array<int, 2> Screen::lay_out(ImVec2 room) {
  const auto side = [](float pixels) {
    return static_cast<int>(std::clamp<float>(pixels, 1, limits::image_side));
  };
  size_ = {std::max(room.x, 1.0F), std::max(room.y, 1.0F)};
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  full_size_ = {side(size_.x * density.x), side(size_.y * density.y)};
  const auto [room_x, room_y] = full_size_;
  if (!is_pixel_art_)
    return {(room_x + divisor() - 1) / divisor(), (room_y + divisor() - 1) / divisor()};
  const int width = side(frames_.logical_size()[0]);
  const int height = side(frames_.logical_size()[1]);
  const int scale = std::max(std::min(room_x / width, room_y / height), 1);
  full_size_ = {scale * width, scale * height};
  const auto points = [&density](int across, int down) {
    return ImVec2(static_cast<float>(across) / density.x, static_cast<float>(down) / density.y);
  };
  corner_ = points((room_x - full_size_[0]) / 2, (room_y - full_size_[1]) / 2);
  size_ = points(full_size_[0], full_size_[1]);
  return {width, height};
}

void Screen::show(const Playable& game, ImVec2 size) {
  const bool changed = frames_.changed(game);
  if (!changed && frames_.logical_size()[0] == 0) return;
  const auto [width, height] = lay_out(size);
  const bool resized = width != image_.width() || height != image_.height();
  glBindTexture(GL_TEXTURE_2D, texture_);
  if (resized) {
    image_ = Image(width, height);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  }
  if (resized) drawn_.reset();
  if (changed || !drawn_) draw(game);
  if (!*drawn_) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is how ImGui takes a texture
  ImGui::GetBackgroundDrawList()->AddImage((ImTextureID)std::uintptr_t{texture_}, corner_,
                                           {corner_.x + size_.x, corner_.y + size_.y});
}

Result<Bytes> Screen::png(const Playable& game) {
  Image image(full_size_[0], full_size_[1], PixelFormat::rgb);
  const Status status = frames_.draw(game, image);
  drawn_.reset();  // The source now takes that frame for the one on show.
  return status ? encode_png(image) : status.error();
}

void Screen::draw(const Playable& game) {
  const Stopwatch watch;
  drawn_ = drawn_ && *drawn_ ? frames_.redraw(game, image_) : frames_.draw(game, image_);
  seconds_ = watch.seconds();
  resolution_.note_frame(seconds_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image_.width(), image_.height(), GL_RGBA,
                  GL_UNSIGNED_BYTE, image_.bytes().data());
}

std::string Screen::describe() const {
  if (!drawn_) return "no picture";
  if (!*drawn_) return drawn_->message();
  return strings::concat(image_.width(), "x", image_.height(), " in ",
                         std::round(seconds_ * 1e4) / 10, " ms");
}

std::array<double, 2> Screen::shares_at(ImVec2 point) const {
  const auto [width, height] = frames_.logical_size();
  if (width == 0) return {0.5, 0.5};
  const double scale = std::min(size_.x / width, size_.y / height);
  return {0.5 + (point.x - corner_.x - size_.x / 2) / (scale * width),
          0.5 + (point.y - corner_.y - size_.y / 2) / (scale * height)};
}

std::optional<std::array<float, 2>> Screen::sample_at(const Network& picture, ImVec2 point) const {
  point = {point.x - corner_.x, point.y - corner_.y};
  const bool inside = point.x >= 0 && point.y >= 0 && point.x < size_.x && point.y < size_.y;
  if (!inside) return std::nullopt;
  std::vector<float> xs(static_cast<std::size_t>(image_.width()));
  std::vector<float> ys(static_cast<std::size_t>(image_.height()));
  sample_coordinates(picture, xs, ys);
  return std::array{xs[static_cast<std::size_t>(double{point.x} / size_.x * image_.width())],
                    ys[static_cast<std::size_t>(double{point.y} / size_.y * image_.height())]};
}

}  // namespace neuralengine::player
