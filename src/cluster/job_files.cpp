#include "cluster/job_files.h"

#include "support/base64.h"
#include "support/error.h"

#include <fstream>

namespace assay {
namespace {

Json read_packed(const fs::path& file) {
  Json value = unpack(try_read_file(file).value_or(""));
  if (value.is_discarded()) {
    throw bad_input("there is no job in {}. 'assay run --executor slurm' starts this command, "
                    "and needs a file system that its nodes share.",
                    file.string());
  }
  return value;
}

} // namespace

void write_job(const fs::path& job_folder, const Job& job) {
  write_file(job_folder / "job", pack(job));
}

Job read_job(const fs::path& job_folder) {
  return read_packed(job_folder / "job").get<Job>();
}

void remove_job(const fs::path& job_folder) {
  std::error_code ignored;
  fs::remove(job_folder / "job", ignored);
}

void ShardFiles::write_work(const ShardWork& work) const {
  write_file(stem_ + ".work", pack(work));
  write_file(answers(), ""); // NFS would go on saying that a file does not exist.
}

ShardWork ShardFiles::read_work() const {
  return read_packed(stem_ + ".work").get<ShardWork>();
}

void ShardFiles::append(std::size_t mutant, const Json& answer) const {
  // Closed each time, since only then need NFS show it to others.
  std::ofstream file(answers(), std::ios::app);
  file << to_base64(pack(Json::array({mutant, answer}))) << '\n';
  file.close();
  if (!file) {
    throw system_failure("write " + answers().string());
  }
}

void ShardFiles::take_new(const AnswerSink& sink) {
  std::ifstream file(answers());
  file.seekg(taken_);
  for (std::string line; std::getline(file, line) && !file.eof();) {
    const Json entry = unpack(from_base64(line).value_or(""));
    if (entry.is_discarded()) { // A part of it has not arrived yet.
      return;
    }
    taken_ += std::ssize(line) + 1;
    sink(entry.at(0).get<std::size_t>(), entry.at(1));
  }
}

} // namespace assay
