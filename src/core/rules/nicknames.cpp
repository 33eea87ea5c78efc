#include "core/rules/nicknames.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>

namespace chromalife {
namespace {

struct Nickname {
    std::string_view key;
    std::string_view notation;
};

/// Names that programs give to different rules, such as Majority and Gnarl, are left out.
constexpr auto nicknames = std::to_array<Nickname>({
    {"life", "B3/S23"},
    {"conway", "B3/S23"},
    {"conwayslife", "B3/S23"},
    {"gameoflife", "B3/S23"},
    {"conwaysgameoflife", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34life", "B34/S34"},
    {"antilife", "B0123478/S01234678"},
    {"coral", "B3/S45678"},
    {"dayandnight", "B3678/S34678"},
    {"daynight", "B3678/S34678"},
    {"diamoeba", "B35678/S5678"},
    {"dotlife", "B3/S023"},
    {"drylife", "B37/S23"},
    {"eightlife", "B3/S238"},
    {"flock", "B3/S12"},
    {"fredkin", "B1357/S02468"},
    {"highlife", "B36/S23"},
    {"honeylife", "B38/S238"},
    {"leaplife", "B2n3/S23-q"},
    {"lifewithoutdeath", "B3/S012345678"},
    {"livefreeordie", "B2/S0"},
    {"longlife", "B345/S5"},
    {"maze", "B3/S12345"},
    {"mazectric", "B3/S1234"},
    {"morley", "B368/S245"},
    {"move", "B368/S245"},
    {"pedestrianlife", "B38/S23"},
    {"persianrug", "B234/S"},
    {"replicator", "B1357/S1357"},
    {"seeds", "B2/S"},
    {"serviettes", "B234/S"},
    {"justfriends", "B2-a/S12"},
    {"briansbrain", "/2/3"},
    {"starwars", "345/2/4"},
    {"bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"boscosrule", "R5,C0,M1,S34..58,B34..45,NM"},
});

} // namespace

std::string name_key(std::string_view name) {
    constexpr std::size_t longest = 40;
    if (name.size() > longest) {
        return "";
    }
    std::string key = replaced(replaced(lowercase(name), "&", "and"), "\xe2\x80\x99", "'");
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '-' || letter == '_' || letter == '\''; });
    return key;
}

std::optional<std::string_view> notation_of_nickname(std::string_view name) {
    const auto found = std::ranges::find(nicknames, name_key(name), &Nickname::key);
    return found == nicknames.end() ? std::nullopt : std::optional(found->notation);
}

} // namespace chromalife
