#include "process/process_tree.h"
#include "sandbox/broker/file_calls.h"
#include "sandbox/broker/guards.h"
#include "sandbox/broker/process_status.h"
#include "sandbox/broker/script_start.h"
#include "sandbox/landlock.h"
#include "support/placeholder.h"
#include "support/text.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace assay {
namespace {

/// One path of a call, once it has been followed.
struct Target {
  PathArgument argument;
  Effect effect = Effect::reads; ///< Never `opens`.
  Place place;
  int flags = 0;
};

bool changes_files(Effect effect) {
  return effect >= Effect::writes;
}

bool may_create(const Target& target) {
  return target.effect == Effect::writes || target.effect == Effect::creates ||
         target.effect == Effect::replaces;
}

bool is_exclusive(int open_flags) {
  return (open_flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL);
}

bool follows_last(const PathArgument& argument, int flags) {
  if (argument.effect == Effect::opens) {
    return (flags & O_NOFOLLOW) == 0 && !is_exclusive(flags);
  }
  return argument.follows == Follows::always ||
         (argument.follows == Follows::unless_flagged && (flags & AT_SYMLINK_NOFOLLOW) == 0) ||
         (argument.follows == Follows::if_flagged && (flags & AT_SYMLINK_FOLLOW) != 0);
}

Effect effect_of_open(int flags, bool exists) {
  if ((flags & O_PATH) != 0) {
    return Effect::reads;
  }
  if (is_exclusive(flags)) {
    return Effect::creates;
  }
  const bool writes = (flags & (O_ACCMODE | O_TRUNC)) != 0 || ((flags & O_CREAT) != 0 && !exists);
  return writes ? Effect::writes : Effect::reads;
}

bool watches_reads(const Guarded& guarded) {
  return guarded.policy.has_placeholders || guarded.view.redirects();
}

class FileGuard {
public:
  explicit FileGuard(const Guarded& guarded) : guarded_(guarded), view_(guarded.view) {}

  Answer answer(const FileCall& kind, const Call& call) const {
    if (!may_matter(kind.paths[0], call)) {
      return {};
    }
    std::vector<Target> targets;
    for (const PathArgument& argument : kind.paths) {
      std::optional<Target> target = follow(argument, call);
      if (!target) {
        return answer_unread(kind, call);
      }
      if (const int error = objection_to(*target, call)) {
        return Answer::error(error);
      }
      targets.push_back(std::move(*target));
    }
    if (kind.paths[0].effect == Effect::opens) {
      if (auto status = status_without_tracer(call, targets[0].place, guarded_.tracer)) {
        return *status;
      }
    }
    std::ranges::for_each(targets, [&](Target& target) { prepare(target, call); });
    Answer answer = carry_out(targets, call);
    const mode_t mode = targets[0].place.mode;
    answer.may_block = kind.paths[0].effect == Effect::opens && S_ISFIFO(mode);
    return answer;
  }

  Answer tell_folder(const Call& call) const {
    const std::string real = view_.resolve(call.thread, AT_FDCWD, "", true).real;
    const std::string shown = view_.shown(real);
    if (shown == real || real.ends_with(" (deleted)")) {
      return {};
    }
    return shown.size() < call.arguments[1] ? give(call, call.arguments[0], c_string(shown))
                                            : Answer::error(ERANGE);
  }

private:
  /// Every `open` comes here, for the sake of `status_without_tracer`.
  bool may_matter(const PathArgument& first, const Call& call) const {
    return first.effect != Effect::opens || watches_reads(guarded_) ||
           guarded_.tracer.traces(call.thread) ||
           (!guarded_.policy.has_namespaces &&
            (call.integer(first.flags) & (O_ACCMODE | O_CREAT | O_TRUNC)) != 0);
  }

  std::optional<Target> follow(const PathArgument& argument, const Call& call) const {
    // utimensat takes a null path for the descriptor's own file.
    const bool has_path = argument.path >= 0 && (call.arguments.at(argument.path) != 0 ||
                                                 argument.effect != Effect::alters);
    const auto path = has_path ? call.read_text(call.arguments.at(argument.path)) : "";
    if (!path) {
      return std::nullopt;
    }
    Target target{argument, argument.effect};
    target.flags = argument.flags >= 0 ? call.integer(argument.flags) : 0;
    target.place =
        view_.resolve(call.thread, argument.folder >= 0 ? call.integer(argument.folder) : AT_FDCWD,
                      *path, follows_last(argument, target.flags));
    if (path->empty() && (argument.effect != Effect::alters || argument.folder < 0)) {
      target.place.is_nameless = argument.effect != Effect::links; // The kernel refuses it.
    }
    if (argument.effect == Effect::opens) {
      target.effect = effect_of_open(target.flags, target.place.mode != 0);
    }
    return target;
  }

  /// For a path that cannot be read: its address is bad, or the process has become another user.
  /// Landlock still holds, so only the changes that Landlock may miss have to be refused.
  Answer answer_unread(const FileCall& kind, const Call& call) const {
    const int cause = errno;
    const PathArgument& first = kind.paths[0];
    const bool only_truncates = first.effect == Effect::opens &&
                                (call.integer(first.flags) & (O_ACCMODE | O_TRUNC)) == O_TRUNC;
    guarded_.command.has_written = true;
    return first.effect == Effect::alters || only_truncates ? Answer::error(cause) : Answer();
  }

  bool may_change(const Place& place) const {
    const std::string& real = place.real;
    if (guarded_.policy.has_namespaces || place.is_nameless || view_.is_writable(real)) {
      return true;
    }
    const auto process = is_within(real, "/proc") && real.size() > 6
                             ? parse_integer(split(real, '/').at(2))
                             : std::nullopt;
    return process && is_descendant(static_cast<pid_t>(*process), guarded_.command.supervisor);
  }

  static bool is_harmless_device(const Place& place) {
    return S_ISCHR(place.mode) && std::ranges::any_of(harmless_devices, [&](const char* device) {
             return is_within(place.real, device);
           });
  }

  /// The errors are those of a read-only mount, so that both kinds of sandbox give one verdict.
  int objection_to(const Target& target, const Call& call) const {
    const Place& place = target.place;
    if (place.error != 0 || (place.is_redirected && place.mode == 0 && !may_create(target))) {
      return place.error != 0 ? place.error : error_of_missing(place);
    }
    const bool asks_to_write = target.effect == Effect::checks_access && place.mode != 0 &&
                               (call.integer(target.argument.path + 1) & W_OK) != 0;
    if ((!changes_files(target.effect) && !asks_to_write) ||
        (is_harmless_device(place) && (asks_to_write || target.effect == Effect::writes))) {
      return 0;
    }
    if (target.effect == Effect::creates && place.mode != 0) {
      return EEXIST;
    }
    if (may_change(place)) {
      const bool takes_name = target.effect == Effect::removes || target.effect == Effect::replaces;
      return takes_name && view_.is_mount(place.real) ? EBUSY : 0;
    }
    if (place.mode == 0 && !may_create(target)) {
      return error_of_missing(place);
    }
    return target.effect == Effect::links ? EXDEV : EROFS;
  }

  static int error_of_missing(const Place& place) {
    return ::access(place.real.c_str(), F_OK) != 0 ? errno : ENOENT;
  }

  /// A placeholder stands for its original until something would change the content.
  void prepare(Target& target, const Call& call) const {
    Place& place = target.place;
    if (changes_files(target.effect) && !place.is_nameless && !is_harmless_device(place)) {
      guarded_.command.has_written = true;
    }
    if (!S_ISREG(place.mode)) {
      return;
    }
    const bool may_be_placeholder = (place.mode & S_ISVTX) != 0;
    if (target.effect == Effect::writes || target.effect == Effect::alters) {
      const bool truncates = target.argument.effect == Effect::writes ||
                             (target.effect == Effect::writes && (target.flags & O_TRUNC) != 0);
      if (may_be_placeholder) {
        fill(place.real, /*with_content=*/!truncates);
      }
      if (!truncates) {
        allow_for_size_of(place.real, call.thread);
      }
    } else if (may_be_placeholder &&
               (target.effect == Effect::reads || target.effect == Effect::executes)) {
      place.real = content_path(place.real);
      place.is_redirected = true;
    }
  }

  void fill(const std::string& placeholder, bool with_content) const {
    CommandState& command = guarded_.command;
    command.copying_since = seconds_now();
    fill_placeholder(placeholder, with_content);
    command.spent_on_copies = command.spent_on_copies + (seconds_now() - command.copying_since);
    command.copying_since = 0;
  }

  /// The disk cap also limits each file's size. Raises that limit, so that a file which is large
  /// already can still be written.
  static void allow_for_size_of(const std::string& file, pid_t thread) {
    constexpr std::uint64_t large = 1 << 20;
    const std::uint64_t size = stamp_of(file).value_or(FileStamp()).size;
    rlimit limit{};
    if (size > large && ::prlimit(thread, RLIMIT_FSIZE, nullptr, &limit) == 0) {
      limit.rlim_cur = std::clamp<rlim_t>(2 * size, limit.rlim_cur, limit.rlim_max);
      ::prlimit(thread, RLIMIT_FSIZE, &limit, nullptr);
    }
  }

  Answer carry_out(const std::vector<Target>& targets, const Call& call) const {
    const Target& first = targets[0];
    if (first.effect == Effect::reads_link && is_within(first.place.real, "/proc")) {
      return tell_link(first, call);
    }
    if (first.effect == Effect::executes && first.argument.folder < 0) {
      if (std::optional<Edit> edit = start_of_script(call, view_, first.place)) {
        return {.edit = std::move(*edit)};
      }
    }
    if (targets.size() == 2 && guarded_.policy.needs_landlock() &&
        guarded_.policy.landlock_version < landlock_with_renames) {
      return move_or_link(first, targets[1].place);
    }
    if (std::ranges::none_of(targets, [](const Target& one) { return one.place.is_redirected; })) {
      return {};
    }
    return {.edit = [targets](CallArguments& arguments, const Push& push) {
      for (const Target& target : targets) {
        if (target.place.is_redirected) {
          arguments.at(target.argument.path) = push(c_string(target.place.real));
        }
      }
    }};
  }

  /// Landlock's first version lets no file go from one folder to another.
  static Answer move_or_link(const Target& from, const Place& to) {
    const char* source = from.place.real.c_str();
    return Answer::of_own_call(from.effect == Effect::links
                                   ? ::link(source, to.real.c_str())
                                   : ::renameat2(AT_FDCWD, source, AT_FDCWD, to.real.c_str(),
                                                 static_cast<unsigned>(from.flags)));
  }

  /// Answers `readlink` with the path in the view, since programs find files by /proc/self/exe.
  Answer tell_link(const Target& link, const Call& call) const {
    const std::string real = read_link(link.place.real);
    const std::string shown = view_.shown(real);
    const int buffer = link.argument.path + 1;
    if (shown == real || call.integer(buffer + 1) <= 0) {
      return {};
    }
    return give(call, call.arguments.at(buffer), shown.substr(0, call.integer(buffer + 1)));
  }

  static Answer give(const Call& call, std::uint64_t address, std::string_view bytes) {
    return call.write(address, bytes) ? Answer{std::ssize(bytes)} : Answer::error(EFAULT);
  }

  Guarded guarded_;
  const View& view_;
};

/// Leaves to the kernel the calls that can need nothing from the broker.
std::vector<Condition> conditions_for(const FileCall& kind) {
  const PathArgument& first = kind.paths[0];
  if (std::string_view(kind.name) == "ioctl") {
    return {Condition::equals(1, FS_IOC_SETFLAGS), Condition::equals(1, FS_IOC32_SETFLAGS),
            Condition::equals(1, FS_IOC_FSSETXATTR)};
  }
  if (first.effect == Effect::reads && first.flags >= 0) {
    return {Condition::lacks(first.flags, AT_EMPTY_PATH)}; // With it, this is `fstat`.
  }
  return {};
}

} // namespace

Rules rules_for_files(const Guarded& guarded) {
  const bool watches_changes = watches_reads(guarded) || !guarded.policy.has_namespaces;
  const FileGuard guard(guarded);
  Rules rules;
  if (watches_changes) {
    // These would reach files unseen. Programs fall back on the calls that every kernel has.
    rules = {{.call = "openat2", .error = ENOSYS},
             {.call = "io_uring_setup", .error = ENOSYS},
             {.call = "open_by_handle_at", .error = EPERM}};
  }
  const auto notes = guarded.policy.noting == Noting::nothing
                         ? nullptr
                         : std::make_shared<LookupNotes>(guarded.command.lookups, guarded.view,
                                                         guarded.policy.noting);
  for (const FileCall& kind : file_calls()) {
    const PathArgument& first = kind.paths[0];
    const bool is_guarded =
        first.effect == Effect::opens ||
        (changes_files(first.effect) ? watches_changes : watches_reads(guarded));
    const auto answer = [guard, notes, is_guarded, &kind,
                         &command = guarded.command](const Call& call) {
      if (notes) {
        notes->note(kind, call, command.number);
      }
      return is_guarded ? guard.answer(kind, call) : Answer();
    };
    if (is_guarded || (notes && first.path >= 0)) {
      rules.push_back({kind.name, answer, conditions_for(kind)});
    }
  }
  if (guarded.view.redirects()) {
    rules.push_back({"getcwd", [guard](const Call& call) { return guard.tell_folder(call); }});
  }
  return rules;
}

} // namespace assay
