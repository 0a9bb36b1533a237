#include "core/capture/coordinate_system.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <QLibrary>
#include <proj.h>

#include <memory>

namespace shakedown {
namespace {

/// Loads PROJ on first use. Linking it would load 40 more libraries, and add 10 ms to every command.
QFunctionPointer functionOfProj(const char* name) {
    const QFunctionPointer function = QLibrary::resolve(SHAKEDOWN_PROJ_LIBRARY, name);
    if (!function)
        throw InputError({"shakedown"}, "this file's coordinate system needs PROJ; install " SHAKEDOWN_PROJ_LIBRARY);
    return function;
}

// NOLINTNEXTLINE(*-macro-usage): only a macro can give both a function's type and its name.
#define PROJ(name)                                                                                                     \
    ([] {                                                                                                              \
        static const auto function = reinterpret_cast<decltype(&(name))>(functionOfProj(#name));                       \
        return function;                                                                                               \
    }())

using ProjObject = std::shared_ptr<PJ>;

/// Owns a PROJ context, as PROJ's objects may not be shared between threads. Network access is turned off.
class Proj {
public:
    Proj() {
        PROJ(proj_log_level)(context(), PJ_LOG_NONE);
        PROJ(proj_context_set_enable_network)(context(), 0);
    }

    [[nodiscard]] PJ_CONTEXT* context() const { return m_context.get(); }

    /// Takes ownership of `object`, which may be null. The result keeps the context alive.
    [[nodiscard]] ProjObject own(PJ* object) const {
        return object ? ProjObject(object, [kept = m_context](PJ* owned) { PROJ(proj_destroy)(owned); }) : nullptr;
    }

    /// Null unless `text` is a coordinate system.
    [[nodiscard]] ProjObject system(const std::string& text) const {
        constexpr std::array<const char*, 2> lenient{"STRICT=NO", nullptr};
        const bool isWkt = text.find('[') != std::string::npos;
        // Any other text would be matched loosely against the names in PROJ's database.
        if (!isWkt && text.find(':') == std::string::npos)
            return nullptr;
        ProjObject made =
            own(isWkt ? PROJ(proj_create_from_wkt)(context(), text.c_str(), lenient.data(), nullptr, nullptr)
                      : PROJ(proj_create)(context(), text.c_str()));
        return made && PROJ(proj_is_crs)(made.get()) != 0 ? made : nullptr;
    }

    /// A conversion between two systems, with longitude or easting first. Null if PROJ has none.
    [[nodiscard]] ProjObject conversion(const ProjObject& from, const ProjObject& to) const {
        const ProjObject made =
            from && to ? own(PROJ(proj_create_crs_to_crs_from_pj)(context(), from.get(), to.get(), nullptr, nullptr))
                       : nullptr;
        return made ? own(PROJ(proj_normalize_for_visualization)(context(), made.get())) : nullptr;
    }

    /// 0 if the system has no such axis.
    [[nodiscard]] double unitOfAxis(const ProjObject& system, int axis) const {
        const ProjObject axes = own(PROJ(proj_crs_get_coordinate_system)(context(), system.get()));
        double unit = 0;
        if (axes && axis < PROJ(proj_cs_get_axis_count)(context(), axes.get()))
            std::ignore = PROJ(proj_cs_get_axis_info)(context(), axes.get(), axis, nullptr, nullptr, nullptr, &unit,
                                                      nullptr, nullptr, nullptr);
        return unit;
    }

    [[nodiscard]] bool isMercator(const ProjObject& system) const {
        const ProjObject projection = own(PROJ(proj_crs_get_coordoperation)(context(), system.get()));
        const char* method = nullptr;
        if (projection)
            PROJ(proj_coordoperation_get_method_info)(context(), projection.get(), &method, nullptr, nullptr);
        return method && (std::string_view(method).starts_with("Mercator") ||
                          std::string_view(method).ends_with("Pseudo Mercator"));
    }

private:
    std::shared_ptr<PJ_CONTEXT> m_context{PROJ(proj_context_create)(), PROJ(proj_context_destroy)};
};

void addPartsOf(const Proj& proj, const ProjObject& system, CoordinateSystem& into) {
    using enum CoordinateSystem::Kind;
    const PJ_TYPE type = system ? PROJ(proj_get_type)(system.get()) : PJ_TYPE_UNKNOWN;
    if (type == PJ_TYPE_BOUND_CRS) {
        addPartsOf(proj, proj.own(PROJ(proj_get_source_crs)(proj.context(), system.get())), into);
    } else if (type == PJ_TYPE_COMPOUND_CRS) {
        for (const int part : {0, 1})
            addPartsOf(proj, proj.own(PROJ(proj_crs_get_sub_crs)(proj.context(), system.get(), part)), into);
    } else if (type == PJ_TYPE_VERTICAL_CRS) {
        into.heightUnit = proj.unitOfAxis(system, 0);
    } else if (type != PJ_TYPE_UNKNOWN && into.kind == Unknown) {
        const bool isGeographic = type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS;
        into.kind = isGeographic ? Geographic : (type == PJ_TYPE_GEOCENTRIC_CRS ? Geocentric : Flat);
        into.levelUnit = isGeographic ? 0 : proj.unitOfAxis(system, 0);
        into.heightUnit = proj.unitOfAxis(system, 2);
        const char* wkt = PROJ(proj_as_wkt)(proj.context(), system.get(), PJ_WKT2_2019, nullptr);
        into.definition = wkt ? wkt : "";
    }
}

glm::dvec3 converted(const ProjObject& conversion, const glm::dvec3& point) {
    const PJ_XYZ result =
        PROJ(proj_trans)(conversion.get(), PJ_FWD, PJ_COORD{{point.x, point.y, point.z, HUGE_VAL}}).xyz;
    return {result.x, result.y, result.z};
}

} // namespace

std::optional<CoordinateSystem> CoordinateSystem::from(const std::string& text) {
    const Proj proj;
    const ProjObject system = proj.system(std::string(trimmed(text)));
    if (!system)
        return std::nullopt;
    const char* name = PROJ(proj_get_name)(system.get());
    CoordinateSystem result{.name = name ? name : ""};
    addPartsOf(proj, system, result);
    return result;
}

void CoordinateSystem::completeWith(const CoordinateSystem& other) {
    const double ownHeightUnit = heightUnit;
    if (kind == Kind::Unknown)
        *this = other;
    heightUnit = ownHeightUnit > 0 ? ownHeightUnit : other.heightUnit;
}

double metresInUnit(int epsgCode) {
    double metres = 0;
    const char* category = nullptr;
    const Proj proj;
    const bool isKnown = PROJ(proj_uom_get_info_from_database)(proj.context(), "EPSG", std::to_string(epsgCode).c_str(),
                                                               nullptr, &metres, &category) != 0;
    return isKnown && std::string_view(category) == "linear" ? metres : 0;
}

std::optional<LocalFrame> localFrameOf(const CoordinateSystem& system, const glm::dvec3& near) {
    using enum CoordinateSystem::Kind;
    if (system.definition.empty() || (system.kind == Flat && system.definition.find("Mercator") == std::string::npos))
        return LocalFrame();
    const Proj proj;
    const ProjObject source = proj.system(system.definition);
    if (!source || (system.kind == Flat && !proj.isMercator(source)))
        return LocalFrame();
    // The target names no datum, so PROJ needs no datum shift grid. Over one scan, a shift would change no length.
    const ProjObject toGlobe =
        proj.conversion(source, proj.own(PROJ(proj_create)(proj.context(), "+proj=longlat +ellps=WGS84 +type=crs")));
    const glm::dvec3 place = toGlobe ? converted(toGlobe, near) : glm::dvec3(missing);
    if (!(std::abs(place.x) <= 360 && std::abs(place.y) <= 90) ||
        (system.kind == Geocentric && !(std::abs(place.z) < 1e5)))
        return std::nullopt;
    LocalFrame frame{.origin = {snapped(place.x, 0.01) + 0.0, snapped(place.y, 0.01) + 0.0}};
    const std::string map =
        "+proj=pipeline +step +proj=unitconvert +xy_in=deg +xy_out=rad +step +proj=tmerc +approx +ellps=WGS84 +lon_0=" +
        exactText(frame.origin.x) + " +lat_0=" + exactText(frame.origin.y);
    const ProjObject toLocal = proj.own(PROJ(proj_create)(proj.context(), map.c_str()));
    const auto flatten = [toGlobe, toLocal](const glm::dvec3& point) {
        return converted(toLocal, converted(toGlobe, point));
    };
    if (system.kind == Flat)
        frame.mapScale = 100 * system.levelUnit / glm::distance(flatten(near), flatten(near + glm::dvec3(100, 0, 0)));
    else
        frame.flatten = flatten;
    return frame;
}

} // namespace shakedown
