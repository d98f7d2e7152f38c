#include "workshop.hpp"

#include "files.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::lucid {

Workshop::Workshop(std::vector<NamedWorld> shelf, CrewOptions options)
    : shelf_(std::move(shelf)),
      crew_(std::move(options)),
      steps_{{{shelf_.at(0).world}, Origin::shelf}} {}

Notice Workshop::notice() const {
  const std::lock_guard lock(notice_lock_);
  return notice_;
}

void Workshop::tell(const Notice& notice) {
  std::fprintf(stderr, "%s\n", notice.text.c_str());
  const std::lock_guard lock(notice_lock_);
  notice_ = notice;
}

void Workshop::arrive(Step step, const Pose& left) {
  steps_.back().place.pose = left;
  steps_.push_back(std::move(step));
  if (steps_.size() > 1 + most_steps_back) steps_.pop_front();
  ++revision_;
}

void Workshop::ask(const Request& request) {
  if (is_busy()) return;
  stop_ = false;
  asked_ = request;
  tell({"Working"});
  making_ = std::async(std::launch::async, [this, world = place().world] {
    return crew_.carry_out(world, asked_,
                           {stop_, [this](const std::string& doing) { tell({doing}); }});
  });
}

void Workshop::poll() {
  if (!is_busy() || making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  Result<Place> made = making_.get();
  if (!made || stop_)
    return tell({"Nothing changed: " + (made ? "stopped" : made.message()), true});
  arrive({*std::move(made), Origin::unsaved}, asked_.pose);
  tell({asked_.text.empty() ? "Done" : "Done: " + asked_.text});
}

void Workshop::open(std::size_t index, const Pose& left) {
  if (is_busy() || index >= shelf_.size()) return;
  arrive({{shelf_[index].world}, Origin::shelf}, left);
  tell({"Opened " + shelf_[index].name});
}

void Workshop::go_back() {
  if (is_busy() || !can_go_back()) return;
  steps_.pop_back();
  ++revision_;
  tell({"Went back"});
}

void Workshop::save(const std::filesystem::path& file) {
  if (std::error_code absent; std::ranges::count(replaceable_, file) == 0) {
    replaceable_.push_back(file);
    if (exists(file, absent))
      return tell({file.string() + " is there already. Save again to replace it", true});
  }
  const Status status = save_world(place().world, file);
  tell({status ? "Wrote " + file.string() : status.message(), !status});
  // Only that kind holds all of a world.
  if (status && has_extension(file, ".lucid") && steps_.back().origin == Origin::unsaved)
    steps_.back().origin = Origin::saved;
}

Status Workshop::rescue() const {
  const auto made = std::ranges::find_if(steps_.rbegin(), steps_.rend(), [](const Step& step) {
    return step.origin != Origin::shelf;
  });
  if (made == steps_.rend() || made->origin == Origin::saved) return {};
  std::string file;
  std::error_code absent;
  for (int number = 1; file.empty() || std::filesystem::exists(file, absent); ++number)
    file = strings::concat("unsaved-", number, ".lucid");
  Status status = save_world(made->place.world, file);
  if (status) std::fprintf(stderr, "The world that was not saved is in %s\n", file.c_str());
  return status;
}

}  // namespace neuralengine::lucid
