#include "simulation/objects/names.hpp"

#include "core/rules/rule_tree.hpp"

#include <algorithm>

namespace chromalife::objects {

std::string_view common_name(const Rule& rule, std::string_view apgcode) {
    using Entry = std::pair<std::string_view, std::string_view>;
    static constexpr auto names = std::to_array<Entry>({
        {"xs4_33", "block"},
        {"xs6_696", "beehive"},
        {"xs7_2596", "loaf"},
        {"xs5_253", "boat"},
        {"xs6_356", "ship"},
        {"xs4_252", "tub"},
        {"xs8_6996", "pond"},
        {"xs7_25ac", "long boat"},
        {"xs12_g8o653z11", "ship-tie"},
        {"xs6_25a4", "barge"},
        {"xs14_g88m952z121", "half-bakery"},
        {"xs8_69ic", "mango"},
        {"xs7_178c", "eater 1"},
        {"xs8_25ak8", "long barge"},
        {"xs6_39c", "aircraft carrier"},
        {"xs14_69bqic", "paperclip"},
        {"xs8_35ac", "long ship"},
        {"xs9_31ego", "integral sign"},
        {"xs8_3pm", "shillelagh"},
        {"xs10_g8o652z01", "boat-tie"},
        {"xs6_bd", "snake"},
        {"xs14_g88b96z123", "big S"},
        {"xs16_g88m996z1221", "bi-pond"},
        {"xs9_178ko", "trans-boat with tail"},
        {"xs11_g8o652z11", "boat tie ship"},
        {"xs9_4aar", "hat"},
        {"xs10_35ako", "very long ship"},
        {"xs9_25ako", "very long boat"},
        {"xs8_178k8", "tub with tail"},
        {"xs12_raar", "mirrored table"},
        {"xs18_rhe0ehr", "dead spark coil"},
        {"xs8_312ko", "canoe"},
        {"xp2_7", "blinker"},
        {"xp2_7e", "toad"},
        {"xp2_318c", "beacon"},
        {"xp2_2a54", "clock"},
        {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
        {"xp15_4r4z4r4", "pentadecathlon"},
        {"xq4_153", "glider"},
        {"xq4_6frc", "lightweight spaceship"},
        {"xq4_27dee6", "middleweight spaceship"},
        {"xq4_27deee6", "heavyweight spaceship"},
    });
    const auto found = std::ranges::find(names, apgcode, &Entry::first);
    const bool is_life = rule.has_marks() ? rule.table()->unmarked_rule == to_string(Rule{}) : rule == Rule{};
    return found != names.end() && is_life ? found->second : "";
}

} // namespace chromalife::objects
