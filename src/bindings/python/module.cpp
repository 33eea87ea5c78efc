// The library as the module chromalife._native, which _native.pyi describes. Arrays come and go as plain buffers, so
// one build serves every version of NumPy.
#include "bindings/python/runtime.hpp"

#include <pybind11/stl.h>

#include <utility>

namespace chromalife::python {
namespace {

namespace py = pybind11;

/// Texts come as bytes, in the file system's encoding.
using Texts = std::map<std::string, std::string>;
/// x, y, width, height, z and depth.
using Box = std::array<std::int64_t, 6>;

Options options_of(const Texts& texts) {
    Options options;
    for (const auto& [key, text] : texts) {
        options.set(key, text);
    }
    return options;
}

Region region_of(const Box& box) {
    return {.x = box[0], .y = box[1], .z = box[4], .width = box[2], .height = box[3], .depth = box[5]};
}

/// The package hands over only flat, contiguous arrays.
template <typename Value>
std::span<Value> values_in(const py::buffer_info& buffer) {
    if (buffer.ndim != 1 || buffer.itemsize != sizeof(Value) ||
        (buffer.size > 1 && buffer.strides[0] != buffer.itemsize)) {
        throw py::type_error("expected a flat, contiguous array");
    }
    return {static_cast<Value*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

/// A message may quote any bytes.
py::str text_of(const std::string& bytes) {
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

/// A message that names the program's flags, with Python's arguments in their place.
py::object reworded(const std::string& message) {
    return py::module_::import("chromalife._wording").attr("with_arguments")(text_of(message));
}

class World {
public:
    World(std::shared_ptr<Runtime> runtime, const py::object& show,
          const std::function<Simulation(const Pool&, const Progress&)>& make)
        : runtime_(std::move(runtime)) {
        runtime_->run(show,
                      [&, pool = runtime_->pool()](const Progress& progress) { simulation_ = make(pool, progress); });
    }

    /// Returns `call(Simulation&, const Progress&)`, made without the GIL.
    template <typename Call>
    auto with(const py::handle& show, Call call) {
        const ReentryGuard guard(visitor_);
        using Result = std::invoke_result_t<Call, Simulation&, const Progress&>;
        if constexpr (std::is_void_v<Result>) {
            runtime_->run(show, [&](const Progress& progress) { call(simulation_.value(), progress); });
        } else {
            Result result{};
            runtime_->run(show, [&](const Progress& progress) { result = call(simulation_.value(), progress); });
            return result;
        }
    }
    /// The same for `call(Simulation&)`.
    template <typename Call>
    auto with(Call call) {
        return with(py::none(), [&](Simulation& simulation, const Progress&) { return call(simulation); });
    }

private:
    /// Refuses reentry: a signal handler runs in the middle of a call, so a call that it made would deadlock.
    class ReentryGuard {
    public:
        explicit ReentryGuard(std::thread::id& visitor) : visitor_(visitor) {
            if (std::exchange(visitor, std::this_thread::get_id()) == std::this_thread::get_id()) {
                throw Error("a signal handler cannot use a world that is at work; raise an exception there, and use "
                            "the world where that is caught");
            }
        }
        ReentryGuard(const ReentryGuard&) = delete;
        ReentryGuard& operator=(const ReentryGuard&) = delete;
        ~ReentryGuard() { visitor_ = {}; }

    private:
        std::thread::id& visitor_;
    };

    std::thread::id visitor_;
    std::shared_ptr<Runtime> runtime_;
    std::optional<Simulation> simulation_;
};

void bind_errors(py::module_& module) {
    const auto add = [&](const char* name, const char* help, const py::handle& bases) {
        module.attr(name) = py::reinterpret_steal<py::object>(
            PyErr_NewExceptionWithDoc(("chromalife." + std::string(name)).c_str(), help, bases.ptr(), nullptr));
    };
    add("Error", "A failure, with a message that names the cause.", PyExc_Exception);
    add("InputError", "A failure that other input would avoid. It has changed nothing.",
        py::make_tuple(module.attr("Error"), py::handle(PyExc_ValueError)));
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const Error& error) {
            const bool is_of_input = dynamic_cast<const InputError*>(&error) != nullptr;
            const py::object type =
                py::module_::import("chromalife._native").attr(is_of_input ? "InputError" : "Error");
            PyErr_SetObject(type.ptr(), reworded(error.what()).ptr());
        }
    });
}

void bind_starts(py::class_<Runtime, std::shared_ptr<Runtime>>& runtime) {
    using Self = const std::shared_ptr<Runtime>&;
    runtime.def("make", [](Self self, const Texts& texts, const py::object& show) {
        return World(self, show, [&](const Pool& pool, const Progress& progress) {
            return Simulation(options_of(texts), pool, progress);
        });
    });
    runtime.def("open", [](Self self, const std::string& file, const Texts& texts, const py::object& show) {
        return World(self, show, [&](const Pool& pool, const Progress& progress) {
            return Simulation::open(file, options_of(texts), pool, progress);
        });
    });
    runtime.def("from_cells", [](Self self, const std::vector<std::int64_t>& shape, const py::buffer& cells,
                                 const Texts& texts, const py::object& show) {
        const py::buffer_info buffer = cells.request();
        const std::span<const std::uint8_t> states = values_in<const std::uint8_t>(buffer);
        return World(self, show, [&](const Pool& pool, const Progress& progress) {
            return Simulation::from_cells(shape, states, options_of(texts), pool, progress);
        });
    });
}

void bind_changes(py::class_<World>& world) {
    world.def("advance", [](World& self, std::int64_t generations, const py::object& show) {
        self.with(show, [=](Simulation& life, const Progress& progress) { life.advance(generations, progress); });
    });
    world.def("advance_until_stable", [](World& self, std::int64_t most, const py::object& show) {
        const auto cycle = self.with(show, [=](Simulation& life, const Progress& progress) {
            return life.advance_until_stable(most, progress);
        });
        return cycle ? std::optional(std::pair(cycle->start, cycle->period)) : std::nullopt;
    });
    world.def("set", [](World& self, const Texts& texts) {
        self.with([&](Simulation& life) { life.set(options_of(texts)); });
    });
    world.def("place", [](World& self, std::optional<int> channel, const Box& box, const py::buffer& cells) {
        const py::buffer_info buffer = cells.request();
        const std::span<const std::uint8_t> states = values_in<const std::uint8_t>(buffer);
        self.with([&](Simulation& life) {
            channel ? life.place(static_cast<Channel>(*channel), region_of(box), states)
                    : life.place(region_of(box), states);
        });
    });
}

void bind_queries(py::class_<World>& world) {
    world.def("generation", [](World& self) { return self.with([](Simulation& life) { return life.generation(); }); });
    world.def("population", [](World& self) {
        return self.with([](Simulation& life) {
            return std::tuple(life.population(Channel::red), life.population(Channel::green),
                              life.population(Channel::blue));
        });
    });
    world.def("bounds", [](World& self) {
        const Region all = self.with([](Simulation& life) { return life.bounds(); });
        return Box{all.x, all.y, all.width, all.height, all.z, all.depth};
    });
    world.def("option", [](World& self, const std::string& key) {
        return text_of(self.with([&](Simulation& life) { return life.option(key); }));
    });
    for (const auto& [name, ask] : {std::pair{"notices", &Simulation::notices}, {"warnings", &Simulation::warnings}}) {
        world.def(name, [ask = ask](World& self) {
            py::list messages;
            for (const std::string& message : self.with([=](Simulation& life) { return (life.*ask)(); })) {
                messages.append(reworded(message));
            }
            return messages;
        });
    }
    world.def("identify", [](World& self, int channel, std::optional<std::int64_t> most, const py::object& show) {
        const Identity found = self.with(show, [=](Simulation& life, const Progress& progress) {
            return life.identify(static_cast<Channel>(channel), most, progress);
        });
        return std::tuple(found.kind, found.generation, found.population, found.period, found.dx, found.dy,
                          found.apgcode, found.census);
    });
    world.def("census", [](World& self, int channel, const py::object& show) {
        return self.with(show, [=](Simulation& life, const Progress& progress) {
            return life.census(static_cast<Channel>(channel), progress);
        });
    });
}

template <typename Value>
void read_into(World& self, int channel, const Box& box, const py::buffer& array) {
    const py::buffer_info buffer = array.request(true);
    const std::span<Value> values = values_in<Value>(buffer);
    self.with(py::none(), [&](Simulation& life, [[maybe_unused]] const Progress& progress) {
        if constexpr (std::is_same_v<Value, float>) {
            life.read(static_cast<Channel>(channel), region_of(box), values, progress);
        } else {
            life.read(static_cast<Channel>(channel), region_of(box), values);
        }
    });
}

void bind_outputs(py::module_& module, py::class_<World>& world) {
    py::class_<Picture>(module, "Picture", py::buffer_protocol()).def_buffer([](Picture& picture) {
        return py::buffer_info(picture.rgb.data(), {picture.height, picture.width, std::int64_t{3}},
                               {3 * picture.width, std::int64_t{3}, std::int64_t{1}});
    });
    world.def("read_cells", read_into<std::uint8_t>).def("read_trails", read_into<float>);
    world.def("picture", [](World& self, const Texts& view) {
        return self.with(py::none(), [&](Simulation& life, const Progress& progress) {
            return life.picture(options_of(view), progress);
        });
    });
    world.def("save", [](World& self, const std::string& file, std::optional<int> channel) {
        self.with(py::none(), [&](Simulation& life, const Progress& progress) {
            channel ? life.save(file, static_cast<Channel>(*channel)) : life.save(file, progress);
        });
    });
}

} // namespace
} // namespace chromalife::python

PYBIND11_MODULE(_native, module) { // NOLINT: the macro is pybind11's
    using namespace chromalife::python;
    module.attr("version") = CHROMALIFE_VERSION;
    bind_errors(module);
    py::class_<World> world(module, "World");
    bind_changes(world);
    bind_queries(world);
    bind_outputs(module, world);
    py::class_<Runtime, std::shared_ptr<Runtime>> runtime(module, "Runtime");
    runtime.def(py::init())
        .def("close", &Runtime::close)
        .def("is_closed", &Runtime::is_closed)
        .def("after_fork", &Runtime::after_fork);
    bind_starts(runtime);
}
