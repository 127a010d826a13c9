#include "store/speakers.hpp"

#include "base/text.hpp"

namespace recount {

void add_owners(Store& store, std::span<const std::string> names) {
    auto transaction = store.transaction();
    for (const std::string& name : names) {
        const std::string folded = fold_case(one_line(name));
        if (folded.empty()) {
            continue;
        }
        store.db().run("INSERT INTO owners (folded, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
                       {folded, name});
        store.db().run(
            "UPDATE speakers SET role = 'owner' WHERE role = 'other' AND relayed = 0"
            " AND ? IN (folded_name, folded_id)",
            {folded});
    }
    transaction.commit();
}

std::vector<std::string> list_owners(Store& store) {
    std::vector<std::string> names;
    for (const sql::Row row : store.db().query("SELECT name FROM owners ORDER BY id")) {
        names.push_back(row.text(0));
    }
    return names;
}

Role effective_role(Store& store, const Speaker& speaker) {
    const bool is_owner =
        speaker.role == Role::other && !speaker.relayed &&
        store.db().integer("SELECT 1 FROM owners WHERE folded IN (?, ?)",
                           {fold_case(one_line(speaker.name)), fold_case(speaker.native_id)}) != 0;
    return is_owner ? Role::owner : speaker.role;
}

SpeakerId put_speaker(Store& store, const Speaker& speaker) {
    const SpeakerId known{store.db().integer(
        "SELECT id FROM speakers WHERE name = ? AND native_id = ? AND stated_role = ? AND relayed = ?",
        {speaker.name, speaker.native_id, name_of(speaker.role), speaker.relayed})};
    if (known) {
        return known;
    }
    return store.db().insert<SpeakerId>(
        "INSERT INTO speakers (name, native_id, stated_role, relayed, folded_name, folded_id, role)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        {speaker.name, speaker.native_id, name_of(speaker.role), speaker.relayed,
         fold_case(one_line(speaker.name)), fold_case(speaker.native_id),
         name_of(effective_role(store, speaker))});
}

}  // namespace recount
