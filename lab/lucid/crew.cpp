#include "crew.hpp"

#include "neuralengine/program.hpp"
#include "scene_maker.hpp"

namespace neuralengine::lucid {
namespace {

constexpr std::size_t longest_text = 1'000;  // in bytes

bool is_blank(const std::string& text) {
  return text.find_first_not_of(" \t\r\n") == std::string::npos;
}

void check_request(const World& world, const Request& request) {
  must(check_pose(request.pose));
  if (request.text.size() > longest_text)
    throw make_error(ErrorCode::over_limit, "a request has at most ", longest_text, " characters");
  if (!strings::is_utf8(request.text)) throw Error{"the request is not UTF-8"};
  if (is_blank(request.text) && request.change != Change::onward)
    throw Error{"the request is empty"};
  if (world.is_empty() && (request.spot || request.change.value_or(Change::fresh) != Change::fresh))
    throw Error{"there is no world to change yet", ErrorCode::bad_call};
  if (request.spot && request.change.value_or(Change::edit) != Change::edit)
    throw Error{"a point is for an edit, so --at cannot go with another kind in --as",
                ErrorCode::bad_call};
}

}  // namespace

Order Crew::order_for(const World& world, const Request& request, const Watch& watch) {
  const Change plainest = request.spot       ? Change::edit
                          : world.is_empty() ? Change::fresh
                                             : Change::transform;
  Order order = {
      request.change.value_or(plainest), request.text, world.description, request.pose, {}};
  if (request.spot) order.region = must(region_of(world, request.pose, *request.spot));
  const bool is_settled = request.change || plainest != Change::transform;
  if (options_.has_director && !is_blank(request.text) && (options_.has_painter || !is_settled)) {
    models_.direct(world, order, is_settled, watch);
    watch.step(strings::concat("The director says ",
                               change_names[static_cast<std::size_t>(order.change)], ": ",
                               order.prompt));
  }
  if (order.change == Change::edit && !order.region) {
    if (options_.has_painter || request.change)
      throw Error{"a local edit needs its point: hold it, or give --at", ErrorCode::bad_call};
    order.change = Change::transform;  // The studio finds a thing by its name.
  }
  return order;
}

Result<Place> Crew::carry_out(const World& world, const Request& request, const Watch& watch) try {
  check_request(world, request);
  const Order order = order_for(world, request, watch);
  const auto writer = [&]() -> studio::Writer& {
    if (!writer_) writer_ = must(options_.load_writer());
    return *writer_;
  };
  World made = options_.has_painter ? models_.make(world, order, watch)
                                    : make_with_scene(world, order, writer, watch);
  watch.check();
  made.description = options_.has_painter && order.change != Change::edit ? order.prompt
                     : order.change == Change::fresh                      ? order.text
                                                                          : world.description;
  const bool stays = order.change == Change::edit || order.change == Change::transform;
  return Place{std::move(made), stays ? request.pose : Pose()};
} catch (const Error& error) {
  return error;
} catch (const std::exception&) {
  return Error{exception_text()};
}

}  // namespace neuralengine::lucid
