// Puts calls in a row: those that make the objects, the one that is aimed at, and those that look
// at what has come of it.
#pragma once

#include "witness/script.h"
#include "witness/values.h"

#include <functional>

namespace assay::witness {

using Callables = std::vector<std::uint32_t>;

/// What one script is drawn with.
struct Draw {
  Random& random;
  /// For the arguments of that callable.
  std::function<const Hints&(const Callable&)> hints_for;
};

class ScriptMaker {
public:
  /// It uses none of `excluded`.
  ScriptMaker(const Api& api, const std::set<std::uint32_t>& excluded);

  /// False if it needs an object that nothing can make.
  bool can_call(std::uint32_t callable) const { return depths_.contains(callable); }
  /// The type of the first such object.
  std::string missing_object(const Callable& callable) const;
  /// These, and all that a script may call with them.
  std::set<std::uint32_t> with_companions(const Callables& leads) const;

  Script fresh(std::uint32_t lead, const Draw& draw) const;
  /// It may add a call of one of `leads`.
  Script varied(Script script, const Callables& leads, const Draw& draw) const;

private:
  /// The least number of calls, one within the other, that give such an argument.
  std::size_t depth_for(const Parameter& parameter) const;
  bool gives(std::uint32_t maker, const Parameter& parameter) const;
  bool is_release(std::uint32_t callable) const;
  bool is_observer(std::uint32_t callable) const;

  /// Returns its label. `subject`, unless it is 0, is the first object that it takes.
  std::uint32_t add_call(Script& script, std::uint32_t callable, std::size_t depth,
                         const Draw& draw, std::uint32_t subject = 0) const;
  std::uint32_t object_for(const Parameter& parameter, Script& script, std::size_t depth,
                           const Draw& draw) const;
  /// The callables that take the object of this step as their first.
  Callables users_of(const Step& step) const;
  void add_use(Script& script, const Step& object, const Draw& draw) const;
  void add_observers(Script& script, const Draw& draw) const;
  void add_releases(Script& script, const Draw& draw) const;
  void vary_value(Script& script, const Draw& draw) const;

  const Api& api_;
  std::map<std::uint32_t, std::size_t> depths_; ///< Of the callables that can be called.
  std::map<std::string, Callables> makers_;     ///< By type.
  std::map<std::string, Callables> users_;
};

} // namespace assay::witness
