#include "sandbox/broker/guards.h"

#include <fmt/format.h>
#include <mqueue.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <set>

namespace assay {
namespace {

constexpr int with_wide_ids = 0x100; // IPC_64, which the C library may add to a command.

/// System V objects of one kind. To the kernel all are private, so their keys meet no one else's.
class Objects {
public:
  using Make = int (*)(const Call&);
  using Remove = int (*)(int id);

  Objects(Make make, Remove remove) : make_(make), remove_(remove) {}
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects() {
    for (const auto& [id, key] : keys_) {
      remove_(id);
    }
  }

  Answer get(const Call& call, int flags) {
    const key_t wanted = call.integer(0);
    for (const auto& [id, key] : keys_) {
      if (wanted != IPC_PRIVATE && key == wanted) {
        return (flags & IPC_CREAT) != 0 && (flags & IPC_EXCL) != 0 ? Answer::error(EEXIST)
                                                                   : Answer{id};
      }
    }
    if (wanted != IPC_PRIVATE && (flags & IPC_CREAT) == 0) {
      return Answer::error(ENOENT);
    }
    const int id = make_(call);
    if (id >= 0) {
      keys_[id] = wanted;
    }
    return Answer::of_own_call(id);
  }

  Answer use(const Call& call, bool removes) {
    const auto found = keys_.find(call.integer(0));
    if (found == keys_.end()) {
      return Answer::error(EINVAL);
    }
    if (removes) {
      found->second = IPC_PRIVATE; // Shared memory can still be attached by its id.
    }
    return {};
  }

private:
  Make make_;
  Remove remove_;
  std::map<int, key_t> keys_;
};

struct Kind {
  const char* get;
  int flags; ///< Which argument of `get`.
  const char* control;
  int command; ///< Which argument of `control`.
  std::vector<const char*> uses;
  Objects::Make make;
  Objects::Remove remove;
};

void add_rules(Rules& rules, const Kind& kind) {
  const auto objects = std::make_shared<Objects>(kind.make, kind.remove);
  rules.push_back({kind.get, [objects, flags = kind.flags](const Call& call) {
                     return objects->get(call, call.integer(flags));
                   }});
  rules.push_back({kind.control, [objects, command = kind.command](const Call& call) {
                     return objects->use(call,
                                         (call.integer(command) & ~with_wide_ids) == IPC_RMID);
                   }});
  for (const char* name : kind.uses) {
    rules.push_back({name, [objects](const Call& call) { return objects->use(call, false); }});
  }
}

/// POSIX message queues, which get a prefix to their names.
class Queues {
public:
  Queues() = default;
  Queues(const Queues&) = delete;
  Queues& operator=(const Queues&) = delete;
  ~Queues() {
    for (const std::string& name : names_) {
      ::mq_unlink(("/" + name).c_str());
    }
  }

  Answer rename(const Call& call) {
    const auto name = call.read_text(call.arguments[0]);
    if (!name) {
      return Answer::error(errno);
    }
    const std::string own = *names_.insert(fmt::format("assay-{}-{}", ::getpid(), *name)).first;
    return {.edit = [own](CallArguments& arguments, const Push& push) {
      arguments[0] = push(c_string(own));
    }};
  }

private:
  std::set<std::string> names_;
};

/// A 32-bit program makes these through ipc(2), whose first argument says which.
Answer answer_ipc(Call call, const Rules& rules) {
  constexpr int version_bits = 16;
  static const std::map<int, std::string> names{{1, "semop"},      {2, "semget"},  {3, "semctl"},
                                                {4, "semtimedop"}, {11, "msgsnd"}, {12, "msgrcv"},
                                                {13, "msgget"},    {14, "msgctl"}, {21, "shmat"},
                                                {23, "shmget"},    {24, "shmctl"}};
  const auto name = names.find(call.integer(0) % (1 << version_bits));
  if (name == names.end()) {
    return {};
  }
  std::shift_left(call.arguments.begin(), call.arguments.end(), 1);
  return std::ranges::find(rules, name->second, &Rule::call)->answer(call);
}

} // namespace

Rules rules_for_ipc(const Guarded& guarded) {
  Rules rules;
  if (!guarded.policy.needs_landlock()) {
    return rules;
  }
  add_rules(rules, {"shmget",
                    2,
                    "shmctl",
                    1,
                    {"shmat"},
                    [](const Call& call) {
                      return shmget(IPC_PRIVATE, call.arguments[1], call.integer(2));
                    },
                    [](int id) { return shmctl(id, IPC_RMID, nullptr); }});
  add_rules(rules,
            {"semget",
             2,
             "semctl",
             2,
             {"semop", "semtimedop", "semtimedop_time64"},
             [](const Call& call) { return semget(IPC_PRIVATE, call.integer(1), call.integer(2)); },
             [](int id) { return semctl(id, 0, IPC_RMID); }});
  add_rules(rules, {"msgget",
                    1,
                    "msgctl",
                    1,
                    {"msgsnd", "msgrcv"},
                    [](const Call& call) { return msgget(IPC_PRIVATE, call.integer(1)); },
                    [](int id) { return msgctl(id, IPC_RMID, nullptr); }});
  rules.push_back({"ipc", [rules](const Call& call) { return answer_ipc(call, rules); }});
  const auto queues = std::make_shared<Queues>();
  for (const char* name : {"mq_open", "mq_unlink"}) {
    rules.push_back({name, [queues](const Call& call) { return queues->rename(call); }});
  }
  return rules;
}

} // namespace assay
