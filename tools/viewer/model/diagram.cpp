#include "viewer/model/diagram.h"

#include <algorithm>
#include <map>
#include <utility>

namespace weft::viewer {
namespace {

constexpr Point picture_size{128, 72};
constexpr double node_padding = 5;
constexpr double node_width = picture_size.x + 2 * node_padding;
constexpr double column_pitch = node_width + 38;
constexpr double row_gap = 10;
/// An edge that passes more columns goes straight, so that the work stays linear.
constexpr int longest_lane = 32;

double port_offset(std::size_t nth) {
    return Diagram::title_height + static_cast<double>(nth) * (picture_size.y + node_padding) + picture_size.y / 2;
}

double node_height(const Diagram::Node& node) {
    return port_offset(node.versions.size()) - picture_size.y / 2 - node_padding + Diagram::footer_height;
}

/// Makes the nodes and edges. Each node comes after those that it reads.
class DiagramBuilder {
public:
    DiagramBuilder(const PlanSummary& written, const PlanSummary& running) : written_(written), running_(running) {
        for (std::size_t step = 0; step < running.steps.size(); ++step) {
            for (const std::size_t pass : running.steps[step].pass_ids) step_of_pass_[pass] = step;
            for (const std::size_t version : running.steps[step].writes) step_of_version_[version] = step;
            if (running.steps[step].kind == PlanSummary::Step::Kind::resolve)
                step_resolving_[running.steps[step].reads.at(0)] = step;
        }
        for (std::size_t decision = 0; decision < running.decisions.size(); ++decision) {
            for (const std::size_t pass : running.decisions[decision].pass_ids) decisions_[pass].push_back(decision);
        }
    }

    Diagram build() {
        for (const PlanSummary::Step& step : written_.steps) {
            for (const std::size_t version : step.reads) add_if_source(version);
            for (const std::size_t version : step.reads) diagram_.edges.push_back({version, diagram_.nodes.size()});
            diagram_.nodes.push_back(node_for(step));
            for (const std::size_t version : step.writes) has_node_[version] = true;
        }
        add_if_source(written_.result);
        return std::move(diagram_);
    }

private:
    void add_if_source(std::size_t version) {
        if (std::exchange(has_node_[version], true)) return;
        const PlanSummary::Version& source = written_.versions[version];
        const bool remembered = source.origin == PlanSummary::Version::Origin::previous_frame;
        const bool buffer = source.shape == PlanSummary::Version::Shape::buffer;
        diagram_.nodes.push_back({remembered ? "previous frame" : buffer ? "buffer" : "texture", {version}});
    }

    Diagram::Node node_for(const PlanSummary::Step& step) {
        using Kind = PlanSummary::Step::Kind;
        Diagram::Node node{step.kind == Kind::resolve   ? "resolve"
                           : step.kind == Kind::gather  ? "gather"
                           : step.kind == Kind::compute ? "draw command"
                                                        : "clear",
                           step.writes};
        if (step.kind == Kind::resolve) {
            // It may have been made to write another version, in place of a copy.
            node.step = step_resolving_[step.reads.at(0)];
        } else if (step.passes.empty()) {
            node.step = step_of_version_[step.writes.at(0)];
        } else {
            node.title = step.passes.front();
            node.step = step_of_pass_[step.pass_ids.at(0)];
            node.decisions = decisions_[step.pass_ids.at(0)];
        }
        node.fate = !node.step                                     ? Diagram::Fate::culled
                    : running_.steps[*node.step].passes.size() > 1 ? Diagram::Fate::fused
                                                                   : Diagram::Fate::runs;
        return node;
    }

    const PlanSummary& written_;
    const PlanSummary& running_;
    std::map<std::size_t, std::optional<std::size_t>> step_of_pass_;
    std::map<std::size_t, std::optional<std::size_t>> step_of_version_;
    std::map<std::size_t, std::optional<std::size_t>> step_resolving_;
    std::map<std::size_t, std::vector<std::size_t>> decisions_;
    std::map<std::size_t, bool> has_node_;
    Diagram diagram_;
};

/// Puts nodes in columns, each as level with its inputs as it can be. An edge that passes a column has a lane in it.
class DiagramLayout {
public:
    explicit DiagramLayout(Diagram& diagram)
        : diagram_(diagram), column_of_(diagram.nodes.size()), inputs_(diagram.nodes.size()) {
        for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
            for (const std::size_t version : diagram.nodes[node].versions) writers_[version] = node;
        }
        for (const Diagram::Edge& edge : diagram.edges) inputs_[edge.reader].push_back(edge.version);
    }

    void run() {
        choose_columns();
        for (auto& [column, items] : fill_columns()) stack(column, items);
        for (const auto& [place, y] : exits_) diagram_.size.y = std::max(diagram_.size.y, y);
        for (const Diagram::Node& node : diagram_.nodes)
            diagram_.size = {std::max(diagram_.size.x, node.box.end().x), std::max(diagram_.size.y, node.box.end().y)};
        for (Diagram::Edge& edge : diagram_.edges) route(edge);
    }

private:
    /// An Item is what a column holds: a node, or a lane by which a version's edges pass through.
    struct Item {
        bool is_lane = false;
        std::size_t index = 0;
        double wanted_top = 0;
    };

    int source_column(std::size_t version) const { return column_of_[writers_.at(version)]; }
    bool has_lanes(const Diagram::Edge& edge) const {
        return column_of_[edge.reader] - source_column(edge.version) <= longest_lane;
    }

    /// Puts each node as early as its inputs allow. A node with no inputs stands just before its first reader.
    void choose_columns() {
        for (const Diagram::Edge& edge : diagram_.edges)
            column_of_[edge.reader] = std::max(column_of_[edge.reader], source_column(edge.version) + 1);
        std::map<std::size_t, int> latest;
        for (const Diagram::Edge& edge : diagram_.edges) {
            const std::size_t writer = writers_.at(edge.version);
            if (!inputs_[writer].empty()) continue;
            int& column = latest.try_emplace(writer, column_of_[edge.reader] - 1).first->second;
            column = std::min(column, column_of_[edge.reader] - 1);
        }
        for (const auto& [node, column] : latest) column_of_[node] = column;
    }

    std::map<int, std::vector<Item>> fill_columns() {
        std::map<int, std::vector<Item>> columns;
        for (std::size_t node = 0; node < column_of_.size(); ++node) columns[column_of_[node]].push_back({false, node});
        for (const Diagram::Edge& edge : diagram_.edges) {
            if (!has_lanes(edge)) continue;
            for (int column = source_column(edge.version) + 1; column < column_of_[edge.reader]; ++column) {
                if (exits_.try_emplace({edge.version, column}).second) columns[column].push_back({true, edge.version});
            }
        }
        return columns;
    }

    /// Returns the height at which a version leaves the column before `column`.
    double arrival(std::size_t version, int column) const {
        const auto lane = exits_.find({version, column - 1});
        return lane != exits_.end() ? lane->second : exits_.at({version, source_column(version)});
    }

    void stack(int column, std::vector<Item>& items) {
        for (Item& item : items) {
            if (item.is_lane) {
                item.wanted_top = arrival(item.index, column);
            } else if (const std::vector<std::size_t>& inputs = inputs_[item.index]; !inputs.empty()) {
                const auto height = [&](std::size_t version) { return arrival(version, column); };
                item.wanted_top = std::max(height(std::ranges::min(inputs, {}, height)) - port_offset(0), 0.0);
            }
        }
        // What goes on from an earlier column keeps its row, and what starts here goes below.
        std::ranges::stable_sort(items, {}, [&](const Item& item) {
            return std::pair(!item.is_lane && inputs_[item.index].empty(), item.wanted_top);
        });
        double y = 0;
        for (const Item& item : items) {
            const bool leaves_a_hole = item.wanted_top - y > picture_size.y;
            y = put(item, column, leaves_a_hole ? y : std::max(y, item.wanted_top)) + row_gap;
        }
    }

    /// Places an item, and returns the height of its bottom edge.
    double put(const Item& item, int column, double top) {
        if (item.is_lane) return exits_[{item.index, column}] = top;
        Diagram::Node& node = diagram_.nodes[item.index];
        node.box = {{column * column_pitch, top}, {node_width, node_height(node)}};
        for (std::size_t nth = 0; nth < node.versions.size(); ++nth)
            exits_[{node.versions[nth], column}] = top + port_offset(nth);
        return node.box.end().y;
    }

    void route(Diagram::Edge& edge) const {
        const int first = source_column(edge.version);
        edge.path = {{first * column_pitch + node_width, exits_.at({edge.version, first})}};
        for (int column = first + 1; has_lanes(edge) && column < column_of_[edge.reader]; ++column) {
            const double y = exits_.at({edge.version, column});
            edge.path.push_back({column * column_pitch, y});
            edge.path.push_back({column * column_pitch + node_width, y});
        }
        edge.path.push_back(diagram_.nodes[edge.reader].box.corner + Point{0, port_offset(0)});
    }

    Diagram& diagram_;
    std::vector<int> column_of_;
    std::vector<std::vector<std::size_t>> inputs_;
    /// This maps each version to the node that writes it.
    std::map<std::size_t, std::size_t> writers_;
    /// This holds the height at which each version leaves each column.
    std::map<std::pair<std::size_t, int>, double> exits_;
};

}  // namespace

Rect Diagram::Node::picture(std::size_t nth) const {
    return {box.corner + Point{node_padding, port_offset(nth) - picture_size.y / 2}, picture_size};
}

Diagram make_diagram(const PlanSummary& written, const PlanSummary& running) {
    Diagram diagram = DiagramBuilder(written, running).build();
    DiagramLayout(diagram).run();
    return diagram;
}

}  // namespace weft::viewer
