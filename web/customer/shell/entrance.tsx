import type { ReactNode } from "react";
import { Link, Navigate, useLocation } from "react-router";
import { NewPasswordField } from "../../account/new-password-field.tsx";
import { useSession } from "../../account/session.ts";
import { SignInForm } from "../../account/sign-in-form.tsx";
import { useAction } from "../../api/hooks.ts";
import { submitted, TextField } from "../../ui/field.tsx";
import { useTitle } from "../../ui/page.tsx";
import { Loaded, Problem } from "../../ui/states.tsx";
import { useTexts } from "../../ui/texts.ts";
import { LanguageSwitch, useWords } from "../words/language.tsx";
import { useArchiveName } from "./archive-name.ts";
import "../../account/doorway.css";
import "./layout.css";

function Entrance({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <main className="doorway">
      <p className="archive-name logo">{useArchiveName()}</p>
      <div className="card stack">
        <h1>{title}</h1>
        {children}
      </div>
      <LanguageSwitch />
    </main>
  );
}

export function SignInPage(): ReactNode {
  const words = useWords();
  const { search } = useLocation();
  const session = useSession().data;
  return (
    <Entrance title={useTexts().signIn}>
      <SignInForm />
      {session?.registrationOpen && <Link to={`/archive/register${search}`}>{words.register}</Link>}
      {session?.registrationOpen === false && <p className="soft small">{words.registrationClosed}</p>}
    </Entrance>
  );
}

export function RegisterPage(): ReactNode {
  const [words, texts] = [useWords(), useTexts()];
  const { search } = useLocation();
  const register = useAction("POST /api/register", { refreshes: ["GET /api/session"], inline: true });
  const form = (
    <form
      className="stack"
      onSubmit={submitted(({ name, email, password }) => register.mutate({ body: { name, email, password } }))}
    >
      <TextField label={words.name} name="name" autoComplete="name" required autoFocus />
      <TextField label={texts.email} name="email" type="email" autoComplete="username" required />
      <NewPasswordField label={texts.password} hint={words.passwordHint} />
      <Problem error={register.error} />
      <button type="submit" className="button primary" disabled={register.isPending}>
        {words.register}
      </button>
    </form>
  );
  return (
    <Entrance title={words.register}>
      <Loaded query={useSession()}>
        {({ user, registrationOpen }) => {
          // The sign-in page knows where to send someone who is signed in.
          if (user) return <Navigate replace to={`/archive/sign-in${search}`} />;
          return registrationOpen ? form : <p className="notice">{words.registrationClosed}</p>;
        }}
      </Loaded>
      <Link to={`/archive/sign-in${search}`}>{words.haveAccount}</Link>
    </Entrance>
  );
}
