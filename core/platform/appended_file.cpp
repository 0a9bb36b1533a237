#include "core/platform/appended_file.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <unistd.h>

namespace shakedown {

AppendedFile::AppendedFile(std::string file) : m_file(std::move(file)) {
    requireWritable(m_file);
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::absolute(m_file).parent_path(), ignored);
    m_descriptor = Descriptor(open(m_file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666));
    if (!m_descriptor)
        refuse();
}

bool AppendedFile::claim() const {
    return flock(m_descriptor.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool AppendedFile::isEmpty() const {
    return lseek(m_descriptor.number(), 0, SEEK_END) == 0;
}

void AppendedFile::keepFirst(std::size_t bytes) const {
    if (ftruncate(m_descriptor.number(), static_cast<off_t>(bytes)) != 0)
        refuse();
}

void AppendedFile::append(std::string_view bytes) const {
    if (!m_descriptor.writeAll(bytes))
        refuse();
}

void AppendedFile::refuse() const {
    throw InputError({m_file}, "cannot be written: " + std::generic_category().message(errno));
}

} // namespace shakedown
