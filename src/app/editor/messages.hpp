#pragma once

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <algorithm>
#include <deque>

namespace chromalife::editor {

/// What the window tells the user. Each message is also passed on, since the window may be showing nothing but the
/// world.
class Messages {
public:
    struct Message {
        std::string text;
        bool is_error;
        double seconds_left;
    };

    explicit Messages(Notify echo) : echo_(std::move(echo)) {}

    void tell(const std::string& text, bool is_error = false) {
        echo_(text);
        show(text, is_error);
    }

    /// Outside the window only.
    void echo(const std::string& text) const { echo_(text); }

    /// In the window only.
    void show(const std::string& text, bool is_error = false) {
        std::erase_if(shown_, [&](const Message& message) { return message.text == text; });
        shown_.push_back({text, is_error, is_error ? 10.0 : 5.0});
        if (shown_.size() > 4) {
            shown_.pop_front();
        }
    }

    /// Runs something that the user asked for. If that fails it says why, and returns the reason.
    template <typename Action>
    std::string attempt(const Action& action) {
        std::string problem;
        try {
            action();
            return problem;
        } catch (const Error& error) {
            problem = error.what();
        } catch (const std::bad_alloc&) {
            problem = "there is not enough memory for that";
        }
        tell(problem, true);
        return problem;
    }

    /// Ages the messages. True if any has expired.
    bool age(double seconds) {
        std::ranges::for_each(shown_, [=](Message& message) { message.seconds_left -= seconds; });
        return std::erase_if(shown_, [](const Message& message) { return message.seconds_left < 0; }) > 0;
    }

    [[nodiscard]] const std::deque<Message>& shown() const { return shown_; }

private:
    Notify echo_;
    std::deque<Message> shown_;
};

} // namespace chromalife::editor
