#include "core/recording/database.h"

#include <cstring>
#include <filesystem>

#include <sqlite3.h>

namespace shakedown {

std::int64_t Database::Row::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

std::string_view Database::Row::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column))};
}

Database::Database(const std::string& file, Access access, std::string shownAs)
    : m_name(std::move(shownAs)), m_handle(nullptr, sqlite3_close) {
    // A writer that was killed may have left a journal, and only a connection that may write can roll it back.
    std::error_code ignored;
    const bool mayWrite = access == Access::Write || std::filesystem::exists(file + "-journal", ignored);
    const int flags =
        (mayWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY) | (access == Access::Write ? SQLITE_OPEN_CREATE : 0);
    sqlite3* handle = nullptr;
    // Use the absolute path, as SQLite gives special meanings to `:memory:` and `file:…`.
    const int result = sqlite3_open_v2(std::filesystem::absolute(file, ignored).c_str(), &handle, flags, nullptr);
    m_handle.reset(handle);
    if (result != SQLITE_OK)
        fail();
    sqlite3_busy_timeout(handle, 20'000);
    // The file is untrusted, so no SQL stored in it may run.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        sqlite3_db_config(handle, feature, 0, nullptr);
}

void Database::fail() const {
    const int code = sqlite3_errcode(m_handle.get());
    const int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(m_handle.get()) : 0;
    if (code == SQLITE_FULL)
        throw InputError({m_name}, "the disk is full");
    throw InputError({m_name},
                     sqlite3_errmsg(m_handle.get()) + (cause == 0 ? "" : std::string(": ") + std::strerror(cause)));
}

void Database::execute(const std::string& sql) {
    if (sqlite3_exec(m_handle.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
        fail();
}

void Database::query(const char* sql, const std::vector<Parameter>& parameters,
                     const std::function<void(const Row&)>& visit) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(m_handle.get(), sql, -1, &statement, nullptr) != SQLITE_OK)
        fail();
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    int number = 0;
    for (const Parameter& parameter : parameters) {
        if (const auto* integer = std::get_if<std::int64_t>(&parameter))
            sqlite3_bind_int64(statement, ++number, *integer);
        else if (const auto* text = std::get_if<std::string_view>(&parameter))
            sqlite3_bind_text64(statement, ++number, text->data(), text->size(), nullptr, SQLITE_UTF8);
        else
            sqlite3_bind_blob64(statement, ++number, std::get<Blob>(parameter).bytes.data(),
                                std::get<Blob>(parameter).bytes.size(), nullptr);
    }
    int result = SQLITE_ROW;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW)
        if (visit)
            visit(Row(statement));
    if (result != SQLITE_DONE)
        fail();
}

void Database::transaction(const std::function<void()>& work) {
    execute("BEGIN");
    try {
        work();
        execute("COMMIT");
    } catch (...) {
        sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

} // namespace shakedown
