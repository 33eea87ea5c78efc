#pragma once

#include "app/editor/controller.hpp"

namespace chromalife::viewer {

/// The boxes that ask for a file or a generation. While one is open, it has all keys.
class Dialogs {
public:
    explicit Dialogs(editor::Controller& controller) : controller_(controller) {}

    [[nodiscard]] bool is_open() const { return shown_ != Dialog::none; }
    void close() { shown_ = Dialog::none; }
    /// Opens the one that the controller wants, too.
    void draw();

private:
    using Dialog = editor::Controller::Dialog;

    void open(Dialog dialog);
    void enter_folder(const std::filesystem::path& folder);
    /// True if a file has been picked for good.
    bool file_list();
    void formats();
    void confirm();

    editor::Controller& controller_;
    Dialog shown_ = Dialog::none;
    bool wants_focus_ = false;
    std::string text_;
    std::string problem_;
    std::filesystem::path folder_;
    /// Folders first, each with a slash.
    std::vector<std::string> names_;
};

} // namespace chromalife::viewer
