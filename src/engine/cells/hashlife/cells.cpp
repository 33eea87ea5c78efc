#include "engine/cells/hashlife/cells.hpp"

#include "engine/cells/hashlife/editing.hpp"
#include "engine/cells/hashlife/queries.hpp"
#include "engine/cells/hashlife/stepper.hpp"
#include "engine/cells/hashlife/trees.hpp"

#include <fmt/format.h>

namespace chromalife::hashlife {
namespace {

class Cells final : public plane::SparseCells {
public:
    Cells(std::shared_ptr<NodeStore> store, Root root)
        : store_(std::move(store)), root_(root), hold_(*store_, {&root_.id, 1}) {}

    [[nodiscard]] std::unique_ptr<SparseCells> clone() const override { return std::make_unique<Cells>(store_, root_); }
    [[nodiscard]] bool equals(const SparseCells& other) const override {
        return root_ == dynamic_cast<const Cells&>(other).root_;
    }

    [[nodiscard]] std::unique_ptr<SparseCells> after(std::int64_t generations,
                                                     const std::function<void()>& heartbeat) const override {
        return std::make_unique<Cells>(store_, built([&] { return advanced(*store_, root_, generations, heartbeat); }));
    }

    void load_plane(int plane, const Box& area, std::span<CellGroup> groups) const override {
        copy_plane(*store_, root_, plane, area, groups);
    }
    void write(const Box& box, std::span<const std::uint8_t> states) override {
        root_ = built([&] { return with_box(*store_, root_, box, states); });
    }

    [[nodiscard]] CellTree tree() const override { return tree_of(*store_, root_); }
    void assign(const CellTree& tree) override {
        root_ = built([&] { return root_of(*store_, tree); });
    }

    [[nodiscard]] std::int64_t population() const override { return population_of(*store_, root_); }
    [[nodiscard]] Box bounds() const override { return bounds_of(*store_, root_); }
    [[nodiscard]] bool has_cells_in(const Box& box) const override { return any_cell_in(*store_, root_, box); }
    void mark_blocks(int level, const Box& blocks, std::span<std::uint8_t> marks) const override {
        mark_occupied_blocks(*store_, root_, level, blocks, marks);
    }

private:
    /// The root that `build` makes, once it is known to fit.
    template <typename Build>
    [[nodiscard]] Root built(Build build) const {
        try {
            Root root = build();
            const NodeStore::Hold hold(*store_, {&root.id, 1});
            store_->make_room();
            return root;
        } catch (const std::bad_alloc&) {
            throw Outgrown("the pattern has outgrown the memory that the system grants; go on from here where more is "
                           "free");
        }
    }

    std::shared_ptr<NodeStore> store_;
    Root root_;
    NodeStore::Hold hold_;
};

} // namespace

bool can_run(const Rule& rule) {
    return rule.dimensions() == 2 && rule.radius() == 1 && !rule.births_from_nothing();
}

std::unique_ptr<plane::SparseCells> make_cells(const Rule& rule, std::int64_t most_bytes) {
    if (!can_run(rule)) {
        throw InputError(fmt::format("hashlife runs only 2D rules of radius 1 without B0, and not {}; choose another "
                                     "engine",
                                     to_string(rule)));
    }
    return std::make_unique<Cells>(std::make_shared<NodeStore>(rule, most_bytes), Root{});
}

} // namespace chromalife::hashlife
