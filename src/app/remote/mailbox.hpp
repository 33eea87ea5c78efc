#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

namespace chromalife::remote {

inline constexpr std::array<std::string_view, 11> action_names{
    "play", "pause", "step", "soup", "clear", "next", "previous", "mutate", "invent", "record", "stop-recording"};

/// What a controller asks for.
struct Order {
    enum class Kind { setting, preset, action, parameter, paint };

    Kind kind;
    /// A setting's key, or the name of a preset, an action or a parameter, or "paint" or "erase".
    std::string name;
    /// The value of a setting or a parameter, or where to paint: "X,Y", as shares of the picture.
    std::string text;
    bool operator==(const Order&) const = default;
};

/// What has become of the messages so far.
struct Tally {
    std::int64_t received = 0;
    std::int64_t dropped = 0;
    /// Why the last was dropped.
    std::string problem;
    /// The first ten of those that differ. A sender that is set up wrongly says the same thing all night.
    std::vector<std::string> first_problems;
};

/// Carries orders from the thread that hears them to the window's next frame. However many come, a frame has little to
/// do: of those for one setting, only the last counts.
class Mailbox {
public:
    static constexpr std::size_t most_orders = 256;

    void count_message();
    void post(Order order);
    void drop(std::string problem);

    [[nodiscard]] std::vector<Order> collect();
    [[nodiscard]] Tally tally() const;

private:
    mutable std::mutex mutex_;
    std::vector<Order> orders_;
    Tally tally_;
};

} // namespace chromalife::remote
