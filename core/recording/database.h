#pragma once

#include "core/base/diagnostic.h"

#include <functional>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace shakedown {

/// One SQLite file. Every failure is an `InputError` that names it.
class Database {
public:
    struct Blob {
        std::string_view bytes;
    };
    using Parameter = std::variant<std::int64_t, std::string_view, Blob>;

    /// One row of a query's result. Its string views are valid until the next row.
    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : m_statement(statement) {}
        [[nodiscard]] std::int64_t integer(int column) const;
        /// The bytes of a text or blob column.
        [[nodiscard]] std::string_view bytes(int column) const;

    private:
        sqlite3_stmt* m_statement;
    };

    enum class Access { Read, Write };
    /// `shownAs` is the name used in errors. It differs from `file` when that is a temporary file.
    Database(const std::string& file, Access access, std::string shownAs);

    /// Runs any number of SQL statements that have no parameters.
    void execute(const std::string& sql);
    void query(const char* sql, const std::vector<Parameter>& parameters = {},
               const std::function<void(const Row&)>& visit = {});
    /// All of `work` is written, or none.
    void transaction(const std::function<void()>& work);

private:
    [[noreturn]] void fail() const;

    std::string m_name;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

} // namespace shakedown
