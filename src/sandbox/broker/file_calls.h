// The system calls that name files, and what each does to them.
#pragma once

#include <vector>

namespace assay {

enum class Effect {
  reads,
  reads_link,
  checks_access,
  executes,
  opens,   ///< What it does follows from its flags.
  writes,  ///< To the content, making the file if need be.
  alters,  ///< Its size, mode, owner, times or attributes.
  creates, ///< A new name.
  removes, ///< A name.
  replaces,
  links, ///< It gets one more name.
};

enum class Follows { always, never, unless_flagged, if_flagged };

/// The numbers are positions among the call's arguments. -1 is for one that it does not have.
struct PathArgument {
  Effect effect = Effect::reads;
  int folder = -1;
  int path = -1; ///< Without one, `folder` is the file's own descriptor.
  Follows follows = Follows::always;
  int flags = -1;
};

struct FileCall {
  const char* name;
  std::vector<PathArgument> paths;
};

/// For every processor that assay runs on.
const std::vector<FileCall>& file_calls();

} // namespace assay
