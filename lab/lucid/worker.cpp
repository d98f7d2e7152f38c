#include "worker.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "neuralengine/model/file.hpp"

extern char** environ;

namespace neuralengine::lucid {

Worker::~Worker() {
  end();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Worker::file(std::string_view name) {
  if (folder_.empty()) {
    std::string pattern = std::filesystem::temp_directory_path() / "lucid-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw file_error(pattern, "make", errno);
    folder_ = pattern;
  }
  return folder_ / name;
}

void Worker::start() {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw file_error(python_, "run", errno);
  for (const int own : ends) fcntl(own, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  // With -P, nothing is imported from whatever folder the user is in.
  std::array<std::string, 3> words = {"-P", "-m", "neuralengine.lucid"};
  const std::array<char*, 5> arguments = {python_.data(), words[0].data(), words[1].data(),
                                          words[2].data()};
  pid_t started = 0;
  const int failure =
      posix_spawnp(&started, python_.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure != 0) {
    close(ends[0]);
    throw file_error(python_, "run", failure);
  }
  process_ = started;
  socket_ = ends[0];
}

void Worker::end() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  waitpid(std::exchange(process_, 0), nullptr, 0);
  close(socket_);
  unread_.clear();
}

std::string Worker::read_line(const Watch& watch) {
  constexpr int patience = 50;  // in milliseconds
  while (!strings::contains(unread_, "\n")) {
    watch.check();
    pollfd waiting = {socket_, POLLIN, 0};
    if (poll(&waiting, 1, patience) <= 0) continue;
    std::array<char, 4096> buffer;
    const ssize_t got = read(socket_, buffer.data(), buffer.size());
    if (got <= 0)
      throw make_error(ErrorCode::unsupported, "the models' program ended early. ", python_,
                       " needs the package with its extra: pip install \".[lucid]\"");
    unread_.append(buffer.data(), got);
  }
  const std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

nlohmann::json Worker::run(const nlohmann::json& job, const Watch& watch) {
  if (process_ == 0) start();
  nlohmann::json reply;
  try {
    const std::string line = job.dump() + "\n";
    send(socket_, line.data(), line.size(), MSG_NOSIGNAL);  // If it has ended, reading says so.
    while ((reply = nlohmann::json::parse(read_line(watch))).contains("progress"))
      watch.tell(reply["progress"]);
  } catch (...) {
    end();  // It would go on with this job, and answer the next with its result.
    throw;
  }
  if (reply.contains("error")) throw Error{reply["error"]};
  return reply;
}

}  // namespace neuralengine::lucid
