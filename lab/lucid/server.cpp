#include "server.hpp"

#include <httplib.h>

#include <nlohmann/json.hpp>
#include <random>

#include "neuralengine/host/output.hpp"
#include "page.hpp"
#include "world_file.hpp"

namespace neuralengine::lucid {
namespace {

using nlohmann::json;

constexpr std::size_t longest_body = 16'384;

/// Without it, any site that the user visits could give orders here.
std::string secret() {
  std::random_device source;
  return strings::join(4, "", [&](std::size_t) { return strings::padded_text(source(), 10); });
}

Pose pose_in(const json& body) {
  const json& pose = body.at("pose");
  const Pose read = {pose.at("right"), pose.at("down"), pose.at("ahead"), pose.at("turn"),
                     pose.at("tilt")};
  must(check_pose(read));
  return read;
}

Request request_in(const json& body) {
  Request request = {body.at("text"), change_named(body.at("change").get<std::string>()),
                     pose_in(body)};
  if (const json& spot = body.at("spot"); !spot.is_null()) {
    const auto side = [&](const char* name) {
      return static_cast<int>(std::clamp(spot.at(name).get<double>(), 0.0, 1e6));
    };
    request.spot = {side("width"),
                    side("height"),
                    {spot.at("x").get<float>(), spot.at("y").get<float>()},
                    spot.at("radius")};
  }
  return request;
}

void obey(Workshop& workshop, const json& body) {
  const std::string action = body.at("action");
  if (action == "ask")
    workshop.ask(request_in(body));
  else if (action == "open")
    workshop.open(body.at("index").get<std::uint16_t>(), pose_in(body));
  else if (action == "back")
    workshop.go_back();
  else if (action == "stop")
    workshop.stop();
  else if (action != "poll")
    throw make_error("there is no action ", strings::quote(action));
}

std::string state_of(const Workshop& workshop) {
  const auto& [right, down, ahead, turn, tilt] = workshop.place().pose;
  const Notice notice = workshop.notice();
  json names = json::array();
  for (const NamedWorld& world : workshop.shelf()) names.push_back(world.name);
  const json state = {
      {"revision", workshop.revision()},
      {"pose",
       {{"right", right}, {"down", down}, {"ahead", ahead}, {"turn", turn}, {"tilt", tilt}}},
      {"isBusy", workshop.is_busy()},
      {"canGoBack", workshop.can_go_back()},
      {"notice", notice.text},
      {"isError", notice.is_error},
      {"names", names}};
  return state.dump(-1, ' ', false, json::error_handler_t::replace);
}

void send_bytes(httplib::Response& response, const Bytes& bytes, const char* type) {
  response.set_content(std::string(as_text(bytes)), type);
}

}  // namespace

Status serve(Workshop& workshop, const std::string& host, int port) {
  std::mutex workshop_lock;
  const std::string root = "/" + secret() + "/";
  httplib::Server server;
  server.set_payload_max_length(longest_body);
  server.set_keep_alive_timeout(1);  // Stopping waits for it.
  server.set_default_headers({{"Cache-Control", "no-store"}, {"Referrer-Policy", "no-referrer"}});
  // The library's own choice would let a second server share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  const auto guarded = [&](auto respond) {
    return [&, respond](const httplib::Request& request, httplib::Response& response) {
      const std::lock_guard lock(workshop_lock);
      try {
        respond(request.body, response);
      } catch (...) {
        response.status = 400;
        response.set_content(exception_text(), "text/plain");
      }
    };
  };
  server.Get(root, guarded([](const std::string&, httplib::Response& response) {
               send_bytes(response, must(encode_page({})), "text/html");
             }));
  server.Get(root + "world", guarded([&](const std::string&, httplib::Response& response) {
               send_bytes(response, must(encode_world(workshop.place().world)),
                          "application/octet-stream");
             }));
  server.Post(root + "workshop", guarded([&](const std::string& body, httplib::Response& response) {
                workshop.poll();
                obey(workshop, json::parse(body));
                response.set_content(state_of(workshop), "application/json");
              }));

  const int bound = port == 0                         ? server.bind_to_any_port(host)
                    : server.bind_to_port(host, port) ? port
                                                      : -1;
  if (bound < 0)
    return make_error(ErrorCode::file, "cannot listen on ", host, ", port ", port,
                      "; it is taken, or not this machine's");
  const std::string name = strings::contains(host, ":") ? "[" + host + "]" : host;
  if (Status status = host::print(strings::concat("http://", name, ":", bound, root, "\n"));
      !status)
    return status;
  std::fflush(stdout);
  std::fputs("Open that address in a browser. Ctrl-C stops the server.\n", stderr);
  std::future<bool> listening =
      std::async(std::launch::async, [&] { return server.listen_after_bind(); });
  while (listening.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (!HeldSignals::check()) server.stop();
  }
  workshop.poll();
  return {};
}

}  // namespace neuralengine::lucid
