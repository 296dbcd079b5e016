#include "app/explorer/dialogs/dialog_stack.hpp"

#include <fmt/core.h>

#include "quadrel/formats/registry/importer.hpp"

namespace quadrel::app {

std::string FileRequest::getRequiredExtension() const {
  const bool hasOneExtension = types.size() == 1 && types[0].extensions.size() == 1;
  return forWriting && hasOneExtension ? types[0].extensions[0] : "";
}

void DialogStack::ask(Question question) {
  if (const Question* top = getTop<Question>(); top != nullptr && top->text == question.text) pop();
  dialogs_.emplace_back(std::move(question));
}

void DialogStack::chooseAnswer(size_t answerIndex) {
  const Action action = std::get<Question>(dialogs_.back()).answers.at(answerIndex).action;
  pop();
  if (action) actions_.push(action);
}

void DialogStack::chooseFile(Path path) {
  const FileRequest request = std::get<FileRequest>(std::move(dialogs_.back()));
  pop();
  if (const std::string extension = request.getRequiredExtension(); extensionOf(path) != extension)
    path += extension;
  const Action action = [useFile = request.action, path] { useFile(path); };
  if (std::error_code ignored; !request.forWriting || !exists(path, ignored))
    return actions_.push(action);
  ask({fmt::format("{} exists already.", path.string()), {{"Replace it", action}, {"Cancel"}}});
}

void DialogStack::runWithProgress(const std::string& title, WorkThread thread,
                                  const LongTask& task) const {
  progressRunner_ ? progressRunner_(title, thread, task) : task({});
}

FileType getFileType(std::string_view importerName) {
  const Importer& importer = getImporter(importerName);
  return {importer.label, importer.extensions};
}

}  // namespace quadrel::app
