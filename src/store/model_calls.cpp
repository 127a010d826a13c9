#include "store/model_calls.hpp"

namespace recount {

void record_call(Store& store, const CallTotals& call) {
    store.db().run(
        "INSERT INTO model_calls (recorded, stage, model, prompt_tokens, completion_tokens, succeeded) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        {Time::now().unix_ms, call.stage, call.model, call.prompt_tokens, call.completion_tokens,
         call.failed == 0});
}

std::vector<CallTotals> sum_calls(Store& store) {
    std::vector<CallTotals> sums;
    for (const sql::Row row : store.db().query(
             "SELECT stage, model, count(*), sum(1 - succeeded), sum(prompt_tokens), sum(completion_tokens)"
             " FROM model_calls GROUP BY stage, model ORDER BY min(id)")) {
        sums.push_back({.stage = row.text(0),
                        .model = row.text(1),
                        .calls = row.integer(2),
                        .failed = row.integer(3),
                        .prompt_tokens = row.integer(4),
                        .completion_tokens = row.integer(5)});
    }
    return sums;
}

bool save_batch_answer(Store& store, std::string_view request, std::string_view body) {
    return store.db().change(
               "INSERT INTO batch_answers VALUES (?1, ?2) ON CONFLICT (request) DO UPDATE SET body = ?2 "
               "WHERE batch_answers.body != ?2",
               {request, body}) > 0;
}

std::string find_batch_answer(Store& store, std::string_view request) {
    return store.db().text("SELECT body FROM batch_answers WHERE request = ?", {request});
}

void remove_batch_answer(Store& store, std::string_view request) {
    store.db().run("DELETE FROM batch_answers WHERE request = ?", {request});
}

void remove_batch_answers(Store& store) {
    if (store.db().integer("SELECT 1 FROM batch_answers LIMIT 1") != 0) {
        store.db().run("DELETE FROM batch_answers");
    }
}

}  // namespace recount
