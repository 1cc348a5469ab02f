// This is the whole binding. It is small, and takes only plain values and buffers, so that it compiles quickly and
// works with any version of NumPy. All that a user sees is in weft/*.py, and weft/_native.pyi describes what is here.

#include <algorithm>
#include <atomic>
#include <limits>
#include <stdexcept>
#include <tuple>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <unistd.h>
#include <weft/context.h>
#include <weft/debug.h>
#include <weft/samples.h>

#include "python/own_thread.h"
#include "python/session.h"

namespace py = pybind11;

namespace weft::python {
namespace {

/// These are the buffer protocol's letters for the sample types, in their order.
constexpr std::string_view sample_letters = "BHef";

/// A child of `fork` has none of its parent's threads, so it cannot use a driver that had started, or take a lock that
/// one of them held.
std::atomic<bool> driver_started = false;
std::atomic<int> running_jobs = 0;

SampleType sample_type(const std::string& letter) {
    const std::size_t index = letter.size() == 1 ? sample_letters.find(letter) : std::string_view::npos;
    if (index == std::string_view::npos) throw py::type_error("samples cannot be of the type '" + letter + "'");
    return static_cast<SampleType>(index);
}

ArrayView view_of(const py::buffer_info& array) {
    if (array.ndim != 3) throw py::value_error("an image must have three axes");
    return {static_cast<std::byte*>(array.ptr),
            {static_cast<int>(array.shape[1]), static_cast<int>(array.shape[0])},
            static_cast<int>(array.shape[2]),
            sample_type(array.format),
            {array.strides[0], array.strides[1], array.strides[2]}};
}

/// `held` keeps an array's memory in place while the interpreter's lock is released.
Picture picture_of(const py::handle& given, std::vector<py::buffer_info>& held) {
    if (py::isinstance<py::bytes>(given)) return given.cast<std::string>();
    return view_of(held.emplace_back(given.cast<py::buffer>().request()));
}

/// A Handle is a Session with its thread, as Python holds it.
class Handle {
public:
    Handle() {
        thread_->run([&] { session_ = std::make_unique<Session>(); }).get();
    }
    ~Handle() {
        if (process_ == getpid()) {
            thread_->run([&] { session_.reset(); });
        } else {
            // The thread and the context stayed in the parent, so they can only be abandoned.
            std::ignore = session_.release();
            std::ignore = thread_.release();
        }
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    /// Runs a job on the session's thread, and lets other Python threads run meanwhile.
    void run(const std::function<void(Session&)>& job) {
        const std::function<void()> bound = [&] { job(*session_); };
        ++running_jobs;
        // pybind11's guard would take the lock back in a destructor, which aborts if the interpreter is exiting.
        PyThreadState* const interpreter = PyEval_SaveThread();
        std::future<void> done = thread_->run(bound);
        --running_jobs;
        PyEval_RestoreThread(interpreter);
        done.get();
    }
    /// Gives the session's plain data, which is safe to touch between jobs.
    Session& idle() { return *session_; }

private:
    pid_t process_ = getpid();
    std::unique_ptr<OwnThread> thread_ = std::make_unique<OwnThread>();
    std::unique_ptr<Session> session_;
};

py::list take_diagnostics(Handle& handle) {
    // A message may quote a file that is not UTF-8.
    const auto text = [](const std::string& bytes) { return py::bytes(bytes).attr("decode")("utf-8", "replace"); };
    py::list all;
    for (const Diagnostic& found : std::exchange(handle.idle().diagnostics, {})) {
        all.append(py::make_tuple(found.severity == Severity::error ? "error" : "warning", found.code,
                                  text(found.message), text(found.hint), text(found.file), text(to_text(found)),
                                  found.line, found.column));
    }
    return all;
}

void load(Handle& handle, const py::object& recipe, const py::dict& params) {
    const auto graphs = recipe.attr("graphs").cast<std::vector<std::string>>();
    auto files = recipe.attr("files").cast<std::map<std::string, std::string>>();
    Settings settings{.optimize = recipe.attr("optimize").cast<bool>(),
                      .preset = recipe.attr("preset").cast<std::string>()};
    settings.inspectable = true;
    settings.followed_by.assign(graphs.begin() + 1, graphs.end());
    settings.max_memory = recipe.attr("max_memory").cast<std::optional<std::uint64_t>>().value_or(settings.max_memory);
    if (const auto size = recipe.attr("size").cast<std::optional<std::array<int, 2>>>()) {
        settings.size = {(*size)[0], (*size)[1]};
    }
    for (const auto& [name, text] : params)
        settings.params.push_back({name.cast<std::string>(), text.cast<std::string>()});
    std::vector<py::buffer_info> held;
    std::vector<std::pair<std::string, Picture>> pictures;
    for (const auto& [name, given] : recipe.attr("values").attr("textures").cast<py::dict>()) {
        pictures.emplace_back(name.cast<std::string>(), picture_of(given, held));
    }
    handle.idle().floats_are_linear = recipe.attr("linear").cast<bool>();
    handle.run([&](Session& session) {
        for (auto& [path, contents] : files) session.files.set(path, std::move(contents));
        for (const auto& [name, picture] : pictures) settings.inputs.push_back({name, session.source_of(picture)});
        session.load(graphs.at(0), std::move(settings));
    });
}

py::dict files_read(Handle& handle) {
    std::map<std::string, std::string> files;
    handle.run([&](Session& session) {
        for (const std::filesystem::path& file : session.pipeline().files()) {
            if (auto read = read_file(file, std::numeric_limits<std::size_t>::max())) files[file] = *std::move(read);
        }
    });
    py::dict all;
    for (const auto& [path, contents] : files) all[py::bytes(path)] = py::bytes(contents);
    return all;
}

py::tuple describe(Handle& handle) {
    const Pipeline& pipeline = handle.idle().pipeline();
    py::list params;
    for (const ParamState& param : pipeline.params()) {
        params.append(py::make_tuple(param.name, static_cast<int>(param.type), param.value, param.min, param.max,
                                     param.values, param.description));
    }
    return py::make_tuple(params, pipeline.texture_names(), pipeline.remembers());
}

void set_curve(Handle& handle, const std::string& name, const std::vector<std::pair<double, ParamValue>>& keys,
               int ease, bool loop) {
    Curve curve{.ease = static_cast<Ease>(ease), .loop = loop};
    for (const auto& [time, value] : keys) curve.keys.push_back({time, value});
    handle.run([&](Session& session) { session.require(session.pipeline().set_curve(name, curve)); });
}

void set_texture(Handle& handle, const std::string& name, const py::object& given) {
    std::vector<py::buffer_info> held;
    const Picture picture = picture_of(given, held);
    handle.run(
        [&](Session& session) { session.require(session.pipeline().set_texture(name, session.source_of(picture))); });
}

void set_instances(Handle& handle, const std::string& buffer, const std::string& attribute, const py::buffer& floats) {
    const py::buffer_info array = floats.request();
    const std::span components(static_cast<const float*>(array.ptr), static_cast<std::size_t>(array.size));
    const auto width = static_cast<std::size_t>(array.shape.at(1));
    handle.run([&](Session& session) {
        session.require(session.pipeline().set_instances(buffer, attribute, components, width));
    });
}

void render(Handle& handle, std::optional<int> device, int index, double fps, double start, bool restarts) {
    driver_started = true;
    handle.run([&](Session& session) {
        session.start(device);
        if (restarts) session.renderer().restart();
        session.require(session.renderer().render(Frame::at(index, fps, start)));
    });
}

py::tuple shape_of(const Image& image) {
    const std::string letter(1, sample_letters[static_cast<std::size_t>(image.type)]);
    return py::make_tuple(image.size.height, image.size.width, letter, image.grey);
}

py::tuple describe_result(Handle& handle) {
    Session& session = handle.idle();
    return shape_of(session.require(session.renderer().describe_result()));
}

bool read_result(Handle& handle, const py::buffer& empty) {
    const py::buffer_info array = empty.request(true);
    const ArrayView view = view_of(array);
    bool fits = true;
    handle.run([&](Session& session) {
        SampleEncoding encoding{.type = view.type, .opaque = view.channels < 4};
        encoding.linear = session.floats_are_linear && encoding.type >= SampleType::float16;
        session.require(session.renderer().read_bands(encoding, [&](const Image& band, int y) {
            fits = fits && (view.channels != 1 || looks_grey(band));
            if (fits) copy_to(band, y, view);
        }));
    });
    return fits;
}

std::optional<std::size_t> pass_named(Session& session, const std::optional<std::string>& name) {
    return name ? std::optional(session.require(find_pass(session.renderer(), *name))) : std::nullopt;
}

py::tuple attachment(Handle& handle, const std::string& name, const std::optional<std::string>& after, int level,
                     int layer) {
    handle.run([&](Session& session) {
        const PlanSummary::Part part{.level = level, .layer = layer};
        session.attachment =
            session.require(read_attachment(session.renderer(), name, pass_named(session, after), part));
    });
    return shape_of(handle.idle().attachment);
}

void take_attachment(Handle& handle, const py::buffer& empty) {
    const py::buffer_info array = empty.request(true);
    const ArrayView view = view_of(array);
    handle.run([&](Session& session) { copy_to(std::exchange(session.attachment, {}), 0, view); });
}

py::tuple buffer(Handle& handle, const std::string& name, const std::optional<std::string>& after) {
    BufferTable table;
    handle.run([&](Session& session) {
        table = session.require(read_buffer(session.renderer(), name, pass_named(session, after)));
    });
    py::list columns;
    for (const BufferTable::Column& column : table.columns)
        columns.append(py::make_tuple(column.name, static_cast<int>(column.type)));
    return py::make_tuple(
        columns, py::bytes(reinterpret_cast<const char*>(table.cells.data()), table.cells.size() * sizeof(double)));
}

py::list devices(Handle& handle) {
    driver_started = true;
    std::vector<DeviceInfo> found;
    handle.run([&](Session& session) { found = session.require(HeadlessContext::devices()); });
    py::list all;
    for (const DeviceInfo& device : found) all.append(py::make_tuple(device.number, device.name, device.version));
    return all;
}

}  // namespace

PYBIND11_MODULE(_native, module) {
    set_driver_defaults();
    module.attr("version") = WEFT_VERSION;
    module.def("is_safe_to_fork", [] { return !driver_started && running_jobs == 0; });
    py::register_exception<Failed>(module, "Failed");
    py::class_<Handle>(module, "Session")
        .def(py::init<>())
        .def("take_diagnostics", take_diagnostics)
        .def("load", load)
        .def("files_read", files_read)
        .def("describe", describe)
        .def("keep_params", [](Handle& handle) { handle.run(&Session::keep_params); })
        .def("reset_params", [](Handle& handle) { handle.run(&Session::reset_params); })
        .def("set_param",
             [](Handle& handle, const std::string& name, const std::string& text) {
                 handle.run([&](Session& session) { session.require(session.pipeline().set_expression(name, text)); });
             })
        .def("set_curve", set_curve)
        .def("set_texture", set_texture)
        .def("set_instances", set_instances)
        .def("render", render)
        .def("describe_result", describe_result)
        .def("read_result", read_result)
        .def("attachment", attachment)
        .def("take_attachment", take_attachment)
        .def("buffer", buffer)
        .def("devices", devices);
}

}  // namespace weft::python
