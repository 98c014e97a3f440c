#include "process/process_tree.h"
#include "sandbox/broker/guards.h"
#include "support/files.h"
#include "support/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/net.h>
#include <netinet/in.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstring>
#include <memory>
#include <set>

namespace assay {
namespace {

/// Where the C library looks up users and groups. They only answer questions.
constexpr std::array name_services{"/run/nscd", "/var/run/nscd", "/var/lib/sss/pipes",
                                   "/run/systemd/userdb", "/run/nslcd"};

constexpr std::size_t path_offset = offsetof(sockaddr_un, sun_path);

template <typename Address>
Address as(const std::string& bytes) {
  Address address{};
  std::memcpy(&address, bytes.data(), std::min(bytes.size(), sizeof address));
  return address;
}

std::string address_of(const std::string& path) {
  const sa_family_t family = AF_UNIX;
  return std::string(reinterpret_cast<const char*>(&family), sizeof family) + path + '\0';
}

bool is_this_machine(in_addr_t address) {
  return address == INADDR_ANY || ntohl(address) >> 24 == IN_LOOPBACKNET;
}

bool is_this_machine(const std::string& bytes) {
  if (as<sockaddr>(bytes).sa_family == AF_INET) {
    return is_this_machine(as<sockaddr_in>(bytes).sin_addr.s_addr);
  }
  const in6_addr address = as<sockaddr_in6>(bytes).sin6_addr;
  return IN6_IS_ADDR_UNSPECIFIED(&address) || IN6_IS_ADDR_LOOPBACK(&address) ||
         (IN6_IS_ADDR_V4MAPPED(&address) && is_this_machine(address.s6_addr32[3]));
}

/// The sockets that wait at this port, as /proc names them. See /proc/net/tcp in proc(5).
std::set<std::string> sockets_at(unsigned port) {
  std::set<std::string> sockets;
  for (const std::string_view table : {"tcp", "tcp6", "udp", "udp6"}) {
    const std::string text = try_read_file(fmt::format("/proc/net/{}", table)).value_or("");
    for (const std::string_view line : split_lines(text)) {
      std::vector<std::string_view> fields = split(line, ' ');
      std::erase(fields, "");
      const bool is_bound = fields.size() > 9 && fields[1].ends_with(fmt::format(":{:04X}", port));
      if (is_bound && (table.starts_with("udp") || fields[3] == "0A")) { // TCP_LISTEN
        sockets.insert(fmt::format("socket:[{}]", fields[9]));
      }
    }
  }
  return sockets;
}

bool holds_any(pid_t process, const std::set<std::string>& sockets) {
  std::error_code error;
  for (fs::directory_iterator entry(fmt::format("/proc/{}/fd", process), error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    if (sockets.contains(read_link(entry->path()))) {
      return true;
    }
  }
  return false;
}

/// What becomes of an address.
struct Ruling {
  int error = 0;
  std::string other; ///< To be used in its place.
};

class SocketGuard {
public:
  explicit SocketGuard(const Guarded& guarded) : guarded_(guarded) {}

  /// The address is the argument at `index`, and its size the next.
  Answer answer(const Call& call, int index, bool binds) {
    const Ruling ruling = rule_on(call, call.arguments.at(index), call.integer(index + 1), binds);
    if (ruling.other.empty()) {
      return ruling.error != 0 ? Answer::error(ruling.error) : Answer{.may_block = !binds};
    }
    return {.edit = [other = ruling.other, index](CallArguments& arguments, const Push& push) {
      arguments.at(index) = push(other);
      arguments.at(index + 1) = other.size();
    }};
  }

  /// A `msghdr` is as long as seven pointers, and begins with the address and its size.
  Answer answer_message(const Call& call) {
    const Ruling ruling = rule_on_message(call, call.arguments[1]);
    const auto header = call.read(call.arguments[1], 7 * call.pointer_size());
    if (ruling.other.empty() || !header) {
      return ruling.error != 0 ? Answer::error(ruling.error) : Answer{.may_block = true};
    }
    return {.edit = [call, other = ruling.other, header](CallArguments& arguments,
                                                         const Push& push) {
      arguments[1] = push(call.bytes_of_pointer(push(other)) + call.bytes_of_pointer(other.size()) +
                          header->substr(2 * call.pointer_size()));
    }};
  }

  Answer answer_messages(const Call& call) {
    for (int index = 0; index < std::min(call.integer(2), IOV_MAX); ++index) {
      const Ruling ruling =
          rule_on_message(call, call.arguments[1] + (8 * call.pointer_size() * index));
      if (ruling.error != 0 || !ruling.other.empty()) {
        return Answer::error(ruling.error != 0 ? ruling.error : ENOSYS);
      }
    }
    return {.may_block = true};
  }

  /// For a call that gives an address, at `index`, and its size: puts back the name that the
  /// program chose for a socket.
  Answer answer_question(const Call& call, int index, bool may_block) const {
    const std::uint64_t address = call.arguments.at(index);
    const std::uint64_t size_at = call.arguments.at(index + 1);
    const auto room = chosen_.empty() ? std::nullopt : call.read(size_at, sizeof(socklen_t));
    if (!room) {
      return {.may_block = may_block};
    }
    return {.then = [this, call, address, size_at, room = as<socklen_t>(*room)] {
      const auto size = as<socklen_t>(call.read(size_at, sizeof room).value_or(""));
      const std::string given = call.read(address, std::min(size, room)).value_or("");
      if (const auto chosen = chosen_.find(given); chosen != chosen_.end()) {
        const auto own_size = static_cast<socklen_t>(chosen->second.size());
        call.write(address, std::string(chosen->second + std::string(size, '\0'))
                                .substr(0, std::min(room, std::max(size, own_size))));
        call.write(size_at, {reinterpret_cast<const char*>(&own_size), sizeof own_size});
      }
    }};
  }

private:
  Ruling rule_on_message(const Call& call, std::uint64_t header) {
    const auto address = call.read_pointer(header);
    const auto size = call.read_pointer(header + call.pointer_size());
    return address && size ? rule_on(call, *address, static_cast<int>(*size), false)
                           : Ruling{errno};
  }

  Ruling rule_on(const Call& call, std::uint64_t address, int size, bool binds) {
    if (address == 0 || size <= 0) {
      return {};
    }
    const auto bytes = call.read(address, std::min<std::size_t>(size, sizeof(sockaddr_storage)));
    if (!bytes) {
      return {errno};
    }
    const int family = as<sockaddr>(*bytes).sa_family;
    if (family == AF_UNIX && bytes->size() > path_offset && (*bytes)[path_offset] != '\0') {
      return rule_on_path(call, bytes->c_str() + path_offset, binds);
    }
    if (!guarded_.policy.needs_landlock() || family == AF_UNSPEC || family == AF_NETLINK ||
        family == AF_ALG || (family == AF_UNIX && bytes->size() <= path_offset)) {
      return {};
    }
    if (const unsigned now = guarded_.command.number; std::exchange(command_, now) != now) {
      own_ports_.clear();
    }
    return {family == AF_UNIX ? rule_on_abstract_name(*bytes, binds) : rule_on_port(*bytes, binds)};
  }

  int rule_on_abstract_name(const std::string& name, bool binds) {
    if (binds) {
      own_names_.insert(name);
      return claim_ports();
    }
    return own_names_.contains(name) ? 0 : ECONNREFUSED;
  }

  int rule_on_port(const std::string& bytes, bool binds) {
    const int family = as<sockaddr>(bytes).sa_family;
    if ((family != AF_INET && family != AF_INET6) || !is_this_machine(bytes)) {
      return binds ? EADDRNOTAVAIL : ENETUNREACH;
    }
    const unsigned port = ntohs(as<sockaddr_in>(bytes).sin_port); // It lies alike in both families.
    if (binds) {
      return port == 0 ? 0 : claim_ports();
    }
    if (own_ports_.contains(port)) {
      return 0;
    }
    const std::set<std::string> sockets = sockets_at(port);
    if (std::ranges::any_of(descendants_of(guarded_.command.supervisor),
                            [&](pid_t process) { return holds_any(process, sockets); })) {
      own_ports_.insert(port);
      return 0;
    }
    return sockets.empty() ? 0 : ECONNREFUSED;
  }

  /// Workers share the machine's loopback, so a command that chooses its own address must have it
  /// to itself. If it does not, it ends here, and assay runs it again in its turn.
  int claim_ports() const {
    if (!guarded_.command.shares_ports) {
      return 0;
    }
    guarded_.command.wants_ports = true;
    for (const pid_t process : descendants_of(guarded_.command.supervisor)) {
      ::kill(process, SIGKILL);
    }
    return EADDRINUSE;
  }

  /// A read-only mount does not keep a program from a socket, nor does Landlock before version 9.
  Ruling rule_on_path(const Call& call, const std::string& path, bool binds) {
    const Place place = guarded_.view.resolve(call.thread, AT_FDCWD, path, !binds);
    const bool is_name_service = std::ranges::any_of(
        name_services, [&](const char* folder) { return is_within(place.real, folder); });
    if (!guarded_.view.is_writable(place.real) && (binds || !is_name_service)) {
      return {binds ? EROFS : place.mode == 0 ? ENOENT : ECONNREFUSED};
    }
    guarded_.command.has_written = guarded_.command.has_written || binds;
    if (!place.is_redirected) {
      return {};
    }
    const std::string name = shortened(place.real);
    if (name.size() >= sizeof(sockaddr_un::sun_path)) {
      return {ENAMETOOLONG};
    }
    if (binds) {
      chosen_[address_of(name)] = address_of(path);
    }
    return {.other = address_of(name)};
  }

  /// An address has room for about 100 bytes, and a real path is often longer.
  std::string shortened(const std::string& real) const {
    std::string shortest = real;
    for (const auto& [folder, descriptor] : guarded_.folders) {
      if (is_within(real, folder)) {
        const std::string name = fmt::format("/proc/{}/fd/{}{}", guarded_.command.supervisor.load(),
                                             descriptor, real.substr(folder.size()));
        shortest = name.size() < shortest.size() ? name : shortest;
      }
    }
    return shortest;
  }

  Guarded guarded_;
  unsigned command_ = 0;
  std::set<unsigned> own_ports_; ///< Of that command.
  std::set<std::string> own_names_;
  std::map<std::string, std::string>
      chosen_; ///< Addresses, by those that were used in their place.
};

/// A 32-bit program makes these through `socketcall`, with their arguments in memory.
Answer answer_socketcall(const Call& call, const Rules& rules) {
  static const std::map<int, std::pair<std::string, std::size_t>> names_and_counts{
      {SYS_BIND, {"bind", 3}},
      {SYS_CONNECT, {"connect", 3}},
      {SYS_GETSOCKNAME, {"getsockname", 3}},
      {SYS_GETPEERNAME, {"getpeername", 3}},
      {SYS_SENDTO, {"sendto", 6}},
      {SYS_RECVFROM, {"recvfrom", 6}},
      {SYS_SENDMSG, {"sendmsg", 3}},
      {SYS_SENDMMSG, {"sendmmsg", 4}}};
  const auto known = names_and_counts.find(call.integer(0));
  const auto rule = std::ranges::find_if(rules, [&](const Rule& one) {
    return known != names_and_counts.end() && known->second.first == one.call;
  });
  if (rule == rules.end()) {
    return {.may_block = true};
  }
  Call inner = call;
  for (std::size_t index = 0; index < known->second.second; ++index) {
    const auto argument = call.read_pointer(call.arguments[1] + (index * call.pointer_size()));
    if (!argument) {
      return Answer::error(errno);
    }
    inner.arguments.at(index) = *argument;
  }
  Answer answer = rule->answer(inner);
  if (answer.edit) {
    answer.edit = [inner, edit = answer.edit](CallArguments& arguments, const Push& push) {
      CallArguments edited = inner.arguments;
      edit(edited, push);
      std::string bytes;
      for (const std::uint64_t argument : edited) {
        bytes += inner.bytes_of_pointer(argument);
      }
      arguments[1] = push(bytes);
    };
  }
  return answer;
}

} // namespace

Rules rules_for_sockets(const Guarded& guarded) {
  if (!guarded.policy.confines) {
    return {};
  }
  const auto guard = std::make_shared<SocketGuard>(guarded);
  Rules rules{{"connect", [guard](const Call& call) { return guard->answer(call, 1, false); }},
              {"bind", [guard](const Call& call) { return guard->answer(call, 1, true); }},
              {"sendmsg", [guard](const Call& call) { return guard->answer_message(call); }},
              {"sendmmsg", [guard](const Call& call) { return guard->answer_messages(call); }},
              {"sendto",
               [guard](const Call& call) { return guard->answer(call, 4, false); },
               {Condition::not_zero(4)}}};
  if (guarded.view.redirects()) {
    for (const auto& [name, index, may_block] :
         {std::tuple("getsockname", 1, false), {"getpeername", 1, false}, {"recvfrom", 4, true}}) {
      rules.push_back({name,
                       [guard, index, may_block](const Call& call) {
                         return guard->answer_question(call, index, may_block);
                       },
                       {Condition::not_zero(index)}});
    }
  }
  rules.push_back(
      {"socketcall", [rules](const Call& call) { return answer_socketcall(call, rules); }});
  return rules;
}

} // namespace assay
