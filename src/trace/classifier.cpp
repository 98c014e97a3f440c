#include "trace/classifier.h"

#include "support/base64.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <algorithm>

namespace assay::trace {
namespace {

std::string hash_of_content(const State& state) {
  return hash_of_parts({state.text, state.picture, state.is_effect ? "effect" : ""});
}

OrderedJson json_for_judge(const State& state) {
  if (state.picture.empty()) {
    return {{"text", state.text}};
  }
  return {{"media_type", media_type_of(state.picture)}, {"base64", to_base64(state.picture)}};
}

} // namespace

Classifier::Classifier(Model& model, Judge judge)
    : model_(model), judge_(std::move(judge)), normaliser_(model.settings) {
  for (StateId state = 0; state < model.states.size(); ++state) {
    by_hash_[hash_of_content(model.states[state])] = state;
    for (const std::string& member : model.states[state].members) {
      by_hash_[member] = state;
    }
  }
}

Sightings Classifier::sightings_of(const Trace& trace, const Variation* variation) {
  const bool learns = variation != nullptr;
  std::vector<Sighting> sightings;
  for (const Step& step : trace.steps) {
    throw_if_interrupted();
    State seen{.picture = step.picture, .is_effect = normaliser_.is_effect(step)};
    if (learns && seen.is_effect && step.hides_arguments) {
      throw bad_input("{} does not record the arguments of the effect {}, so no model can tell a "
                      "right call from a wrong one.\n"
                      "Record them: in OTLP, as the attribute gen_ai.tool.call.arguments, which is "
                      "\"{{}}\" if there are none.",
                      trace.file,
                      printable(step.state.dump(-1, ' ', false, Json::error_handler_t::replace)));
    }
    seen.text = step.picture.empty() ? normaliser_.text_of(step) : "";
    seen.name = step.picture.empty() ? seen.text : step.state.get<std::string>();
    const auto [known, is_new] = by_hash_.try_emplace(hash_of_content(seen), unknown);
    StateId& state = known->second;
    if (is_new) {
      state = state_like(seen);
    }
    if (is_new && learns && state != unknown) {
      model_.states[state].members.insert(known->first);
    } else if (is_new && learns) {
      state = model_.states.size();
      seen.varying = step.picture.empty() ? std::vector<Box>() : variation->at(step.picture);
      model_.states.push_back(seen);
    }
    sightings.push_back(
        {state, state != unknown ? model_.name_of(state) : seen.name, seen.is_effect});
  }
  return {std::move(sightings), model_.numbers.empty() ? Numbers() : numbers_said(trace)};
}

StateId Classifier::state_like(const State& seen) {
  constexpr std::size_t most_questions = 3;
  const bool is_picture = !seen.picture.empty();
  // Effects match only exactly, never by similarity or by a judge.
  if (seen.is_effect || (!is_picture && !judge_ && model_.judgments.empty())) {
    return unknown;
  }
  const Picture picture = is_picture ? decode_picture(seen.picture, seen.name) : Picture();
  std::set<std::tuple<Answer, double, StateId>> ranked;
  for (StateId state = 0; state < model_.states.size(); ++state) {
    const State& known = model_.states[state];
    if (!known.is_effect && known.picture.empty() != is_picture) {
      const Similarity similarity = is_picture ? compare(picture_of(state), picture, known.varying)
                                               : compare(known.text, seen.text);
      ranked.emplace(similarity.answer, similarity.distance, state);
    }
  }
  std::size_t questions = 0;
  for (const auto& [answer, distance, state] : ranked) {
    if (answer == Answer::same || (answer == Answer::unsure && ++questions <= most_questions &&
                                   ask(model_.states[state], seen) == Answer::same)) {
      return state;
    }
  }
  return unknown;
}

Answer Classifier::ask(const State& known, const State& seen) {
  std::vector<std::string> hashes{hash_of_content(known), hash_of_content(seen)};
  std::ranges::sort(hashes);
  const std::string pair = hash_of_parts(hashes);
  if (judge_ && !model_.judgments.contains(pair)) {
    if (const auto answer = judge_(
            {{"schema", 1}, {"first", json_for_judge(known)}, {"second", json_for_judge(seen)}})) {
      model_.judgments[pair] = *answer;
    }
  }
  const auto found = model_.judgments.find(pair);
  const Answer answer = found != model_.judgments.end() ? found->second : Answer::unsure;
  if (answer == Answer::unsure) {
    unsure_.insert(pair);
  }
  return answer;
}

const Picture& Classifier::picture_of(StateId state) {
  constexpr std::size_t most_pixels_kept = 200'000'000;
  if (!pictures_.contains(state)) {
    Picture picture = decode_picture(model_.states[state].picture, model_.states[state].name);
    // Evict the last state's picture: all are scanned in order, so evicting the oldest never hits.
    if (!pictures_.empty() && pictures_.size() * picture.pixels.size() > most_pixels_kept) {
      pictures_.erase(std::prev(pictures_.end()));
    }
    pictures_[state] = std::move(picture);
  }
  return pictures_[state];
}

} // namespace assay::trace
