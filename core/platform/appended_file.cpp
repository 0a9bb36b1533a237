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
    m_descriptor = open(m_file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    if (m_descriptor < 0)
        refuse();
}

AppendedFile::~AppendedFile() {
    close(m_descriptor);
}

bool AppendedFile::claim() const {
    return flock(m_descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool AppendedFile::isEmpty() const {
    return lseek(m_descriptor, 0, SEEK_END) == 0;
}

void AppendedFile::keepFirst(std::size_t bytes) const {
    if (ftruncate(m_descriptor, static_cast<off_t>(bytes)) != 0)
        refuse();
}

void AppendedFile::append(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = write(m_descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            refuse();
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void AppendedFile::refuse() const {
    throw InputError({m_file}, "cannot be written: " + std::generic_category().message(errno));
}

} // namespace shakedown
