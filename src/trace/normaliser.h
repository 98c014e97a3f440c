// Takes out of a step what differs from run to run without meaning anything.
#pragma once

#include "support/regex.h"
#include "trace/model.h"
#include "trace/trace.h"

namespace assay::trace {

class Normaliser {
public:
  /// The settings must outlive it.
  explicit Normaliser(const Settings& settings);

  /// A call that failed is not an effect.
  bool is_effect(const Step& step) const;
  /// Equal for the steps that are the same state. Not for a picture.
  std::string text_of(const Step& step) const;
  /// The ids and times in an effect's arguments.
  std::set<std::string> volatile_parts_of(const Step& step) const;

private:
  /// Whether a part that looks like an id or a time is to stay.
  using Keeps = std::function<bool(const std::string&)>;

  std::string written(const Json& value, const Keeps& keeps) const;
  Json normalised(const Json& value, const Keeps& keeps) const;
  std::string masked(std::string_view text, const Keeps& keeps) const;

  const Settings& settings_;
  std::vector<Regex> own_masks_;
};

} // namespace assay::trace
